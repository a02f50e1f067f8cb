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

const rulesTable = document.querySelector('.rules table');
if (rulesTable instanceof HTMLTableElement) {
    startSorting(rulesTable);
    startLights(rulesTable);
}
const rowForm = document.getElementById('row');
if (rowForm instanceof HTMLFormElement) startForm(rowForm);
unfoldWhilePrinting();
