// The scripts are joined in the order of their names, and only this last one does anything at once.
/* global startForm, startLights, startSorting */

/** Paper cannot be unfolded. */
function unfoldWhilePrinting() {
    /** @type {HTMLDetailsElement[]} */
    let folded = [];
    addEventListener('beforeprint', () => {
        folded = [...document.querySelectorAll('details')].filter((fold) => !fold.open);
        for (const fold of folded) fold.open = true;
    });
    addEventListener('afterprint', () => {
        for (const fold of folded) fold.open = false;
    });
}

for (const table of document.querySelectorAll('.rules table')) {
    if (!(table instanceof HTMLTableElement)) continue;
    startSorting(table);
    if (document.querySelector('.outline')) startLights(table);
}
const rowForm = document.getElementById('row');
if (rowForm instanceof HTMLFormElement) startForm(rowForm);
unfoldWhilePrinting();
