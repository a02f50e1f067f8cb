// Lights a rule in the table, and its path in the tree.
/* exported startLights, light, rowOfRule */

/**
 * @param {number} node
 * @returns {HTMLTableRowElement | null} None for a fallback.
 */
function rowOfRule(node) {
    return document.querySelector(`tr[data-node="${node}"]`);
}

/**
 * Nodes are numbered depth first, so the line that stands for one too deep to have its own comes just before it.
 * @param {number} node
 */
function lineOf(node) {
    let line = null;
    for (let id = node; id >= 0 && !line; --id) line = document.getElementById(`node-${id}`);
    return line;
}

/**
 * Scrolls only the box, so that the page holds still under one who types.
 * @param {Element} target
 */
function bringIntoBox(target) {
    const box = target.closest('.scroll, .outline');
    if (!box) return;
    const inner = target.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    if (inner.top < outer.top + outer.height / 8 || inner.bottom > outer.bottom)
        box.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** @param {number | null} node Null puts the lights out. */
function light(node) {
    for (const lit of document.querySelectorAll('.lit, .on-path')) {
        lit.classList.remove('lit', 'on-path');
        lit.removeAttribute('aria-current');
    }
    if (node === null) return;
    const line = lineOf(node);
    for (let fork = line?.parentElement; fork instanceof HTMLDetailsElement; fork = fork.parentElement) {
        fork.open = true;
        fork.firstElementChild?.classList.add('on-path');
    }
    for (const target of [rowOfRule(node), line instanceof HTMLDetailsElement ? line.firstElementChild : line]) {
        if (!target) continue;
        target.classList.add('lit');
        target.setAttribute('aria-current', 'true');
        bringIntoBox(target);
    }
}

/** @param {HTMLTableElement} table Of the rules. */
function startLights(table) {
    document.querySelector('.outline')?.addEventListener('click', ({target}) => {
        const leaf = target instanceof Element && target.closest('div.line');
        if (leaf) light(Number(leaf.id.replace('node-', '')));
    });
    table.tBodies[0].addEventListener('click', (event) => {
        const row = event.target instanceof Element && event.target.closest('tr');
        if (!row) return;
        const node = Number(row.dataset.node);
        light(node);
        if (!(event.target instanceof HTMLAnchorElement)) return;
        event.preventDefault();
        lineOf(node)?.scrollIntoView({block: 'center'});
    });
}
