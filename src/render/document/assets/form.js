// Try a row: reads the form, and shows the model's answer.
/* exported startForm */
/* global cellsOf, route, addUp, estimate, cautions, light, rowOfRule */

/**
 * Text goes in as text, never as markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} content
 */
function element(tag, className, ...content) {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...content);
    return made;
}

/**
 * NaN for a blank.
 * @param {HTMLInputElement} input
 */
function numberIn(input) {
    return input.type === 'text' ? parseFloat(input.value) : input.valueAsNumber;
}

/** @param {HTMLInputElement} input */
function isRead(input) {
    return input.validity.valid && Math.abs(numberIn(input)) !== Infinity;
}

/** @param {number} column */
function entryOf(column) {
    const field = document.getElementById(`column-${column}`);
    if (field instanceof HTMLSelectElement) return {value: parseInt(field.value, 10), isCode: true};
    const time = /** @type {HTMLInputElement | null} */ (document.getElementById(`time-${column}`));
    return {value: numberIn(/** @type {HTMLInputElement} */ (field)) + (time?.valueAsNumber || 0), isCode: false};
}

/**
 * The whole number is in its `value`, and shows under the pointer.
 * @param {number} number
 */
function numberElement(number) {
    const brief = Number(Math.abs(number) < 1e5 ? number.toPrecision(7) : number.toFixed(2));
    const text = brief === number ? `${number}` : `≈ ${brief}`;
    return Object.assign(element('data', '', text), {value: `${number}`, title: `${number}`});
}

/** @param {Share} share */
function shareElement([name, text, share, colour]) {
    const bar = element('i', 'bar');
    bar.style.cssText = `--share:${share};--colour:${colour}`;
    return element('li', '', element('span', '', name), bar, element('span', '', text));
}

/**
 * @param {Model} model
 * @param {ModelNode} node
 * @param {number | undefined} number
 */
function verdictElements({target}, {label = '', shares = []}, number) {
    const answer = number === undefined ? Object.assign(element('data', '', label), {value: label}) : numberElement(number);
    return [
        element('p', 'verdict', element('small', '', `${target} =`), ' ', answer),
        element('ul', 'shares', ...shares.map(shareElement)),
    ];
}

/**
 * @param {Model} model
 * @param {number} node
 * @param {Cells} cells
 */
function answerElements(model, node, cells) {
    const {reason = '', remark = '', withheld} = model.nodes[node];
    const conditions = [...rowOfRule(node)?.cells[1].childNodes ?? []].map((part) => part.cloneNode(true));
    const reasonElement = element('p', 'reason', element('strong', '', reason), ' ', ...conditions);
    if (withheld) return [element('p', 'caution', withheld), reasonElement];
    const number = estimate(model.nodes[node], cells);
    if (number !== undefined && !Number.isFinite(number))
        return [element('p', 'caution', 'The estimate is too large to hold; check the values.')];
    return [
        ...verdictElements(model, model.nodes[node], number),
        reasonElement,
        element('p', 'aside', remark),
        ...cautions(model.nodes[node], cells).map((text) => element('p', 'caution', text)),
    ];
}

/**
 * @param {Model} model
 * @param {Card} card
 * @param {Cells} cells
 */
function cardElements(model, card, cells) {
    const {fitting, total, answer} = addUp(card, cells);
    const folded = fitting.find(({withheld}) => withheld);
    if (folded) return [element('p', 'caution', folded.withheld ?? ''), element('p', 'reason', folded.text)];
    /** @type {(amount: string, text: string) => HTMLElement} */
    const line = (amount, text) => element('li', '', element('b', '', amount), element('span', '', text));
    /** @type {(rule: CardRule) => number} */
    const size = ({points = 0}) => answer ? points : Math.abs(points);
    const lines = fitting.sort((a, b) => size(b) - size(a))
        .map(({points = 0, text}) => line(`${points < 0 ? '' : '+'}${points / card.divisor}`, text));
    if (card.base !== 0) lines.push(line(`${card.base / card.divisor}`, 'base'));
    return [
        ...verdictElements(model, answer ?? {}, answer ? undefined : total / card.divisor),
        element('p', 'aside', answer?.remark ?? ''),
        element('ul', 'points', ...lines, line(`${total / card.divisor}`, 'total')),
    ];
}

/** @param {HTMLFormElement} form */
function startForm(form) {
    /** @type {Model} */
    const model = JSON.parse(document.getElementById('model')?.textContent ?? '');
    const result = /** @type {HTMLElement} */ (document.getElementById('result'));

    /** @type {Record<string, string>} */
    const needs = {text: 'a plain number, such as -1234.5', date: 'a whole date', time: 'a whole time'};
    const unreadEntry = () => [...form.querySelectorAll('input')].find((input) => !isRead(input));

    /** @returns {number | null} The node that answered. */
    function showAnswer() {
        const unread = unreadEntry();
        if (unread) {
            const name = unread.parentElement?.querySelector('label')?.textContent;
            result.replaceChildren(element('p', 'caution', `${name} needs ${needs[unread.type]}, or a blank.`));
            return null;
        }
        const cells = cellsOf(model, entryOf);
        if (model.card) {
            result.replaceChildren(...cardElements(model, model.card, cells));
            return null;
        }
        const node = route(model, cells);
        result.replaceChildren(...answerElements(model, node, cells));
        return node;
    }

    form.addEventListener('input', () => light(showAnswer()));
    // Half a date is still no value, so neither typing it nor deleting it sends an `input`.
    form.addEventListener('keyup', () => {
        if (unreadEntry() || !result.querySelector('data')) light(showAnswer());
    });
    form.addEventListener('submit', (event) => event.preventDefault());
    // The fields are emptied only after the event.
    form.addEventListener('reset', () => setTimeout(() => {
        showAnswer();
        light(null);
    }));
    form.hidden = false;
    showAnswer();
}
