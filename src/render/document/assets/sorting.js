// Sorts the table of rules by any of its headings.
/* exported startSorting */

/**
 * A cell with no figure comes last, in either direction.
 * @param {HTMLTableElement} table
 * @param {number} column
 * @param {1 | -1} direction
 */
function sortRows(table, column, direction) {
    const body = table.tBodies[0];
    const byText = new Intl.Collator(undefined, {numeric: true}).compare;
    const keyed = [...body.rows].map((row) => {
        const cell = row.cells[column];
        return {row, value: Number(cell.dataset.value), text: cell.textContent ?? ''};
    });
    keyed.sort((a, b) => Number(Number.isNaN(a.value)) - Number(Number.isNaN(b.value)) ||
        direction * (a.value - b.value || byText(a.text, b.text)));
    // Moving thousands of rows within the page would restyle it for each.
    body.replaceChildren();
    body.append(...keyed.map(({row}) => row));
}

/** @param {HTMLTableElement} table */
function startSorting(table) {
    const headings = [...table.rows[0].cells];
    for (const heading of headings) {
        const button = Object.assign(document.createElement('button'), {type: 'button'});
        button.append(...heading.childNodes);
        heading.append(button);
        button.addEventListener('click', () => {
            const startsHigh = heading.cellIndex > 0 && heading.classList.contains('number');
            const order = heading.getAttribute('aria-sort');
            const descends = order ? order === 'ascending' : startsHigh;
            for (const other of headings) other.removeAttribute('aria-sort');
            heading.setAttribute('aria-sort', descends ? 'descending' : 'ascending');
            sortRows(table, heading.cellIndex, descends ? -1 : 1);
        });
    }
}
