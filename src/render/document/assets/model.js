// Answers for a row as `id3 predict` does, from the JSON of render/page/script_model.cpp.
/* exported cellsOf, route, addUp, estimate, cautions */

/**
 * @typedef {{column: number, values?: number[], above?: number, upTo?: number,
 *            isNegated?: boolean, orMissing?: boolean}} Test
 * @typedef {{column: number, times: number, value?: number, standIn?: number}} Term
 * @typedef {{intercept: number, terms: Term[], least: number, most: number}} Formula
 * @typedef {{column: number, mean: number, scale: number, coefficients: number[],
 *            near: [least: number | null, most: number | null], farOut: string}} Curve
 * @typedef {{base: number, curves: Curve[], offsets: {column: number, byValue: number[]}[]}} Sum
 * @typedef {[name: string, text: string, share: number, colour: string]} Share
 * @typedef {{arms?: {when: Test[], then: number}[], reason?: string, remark?: string, withheld?: string,
 *            label?: string, shares?: Share[], formula?: Formula, sum?: Sum}} ModelNode
 * @typedef {{id: number, source: number, missing: number[],
 *            part?: 'moment' | 'weekday' | 'month' | 'hour'}} Column
 * @typedef {{when: Test[], text: string, points?: number, reason?: string, withheld?: string}} CardRule
 * @typedef {{base: number, divisor: number, rules: CardRule[], least?: number, answers?: ModelNode[]}} Card
 *     Its points are whole numbers, which the divisor turns into amounts. It has answers only for classes.
 * @typedef {{target: string, missingMoments: number[], columns: Column[], nodes: ModelNode[], card?: Card}} Model
 *     It has a card in place of the nodes.
 * @typedef {number[]} Cells By column: a number, a category's code, or NaN if it is missing.
 */

/**
 * @param {Model} model
 * @param {number} milliseconds Since 1970.
 * @param {NonNullable<Column['part']>} part
 */
function partOfDate(model, milliseconds, part) {
    const moment = Math.floor(milliseconds / 1000) / 86400;
    if (model.missingMoments.includes(moment)) return NaN;
    const date = new Date(milliseconds);
    return {moment, weekday: (date.getUTCDay() + 6) % 7, month: date.getUTCMonth(), hour: date.getUTCHours()}[part];
}

/**
 * @param {Model} model
 * @param {(column: number) => {value: number, isCode: boolean}} entryOf A date is in milliseconds.
 * @returns {Cells}
 */
function cellsOf(model, entryOf) {
    /** @type {Cells} */
    const cells = [];
    for (const {id, source, missing, part} of model.columns) {
        const {value, isCode} = entryOf(source);
        if (part) cells[id] = partOfDate(model, value, part);
        else cells[id] = !isCode && missing.includes(value) ? NaN : value;
    }
    return cells;
}

/**
 * @param {Test} test
 * @param {number} cell
 */
function passes({values, above = -Infinity, upTo = Infinity, isNegated = false, orMissing = false}, cell) {
    if (Number.isNaN(cell)) return orMissing;
    return (values ? values.includes(cell) : cell > above && cell <= upTo) !== isNegated;
}

/**
 * The node that answers: a rule, or the one at which no arm fits.
 * @param {Model} model
 * @param {Cells} cells
 */
function route(model, cells) {
    for (let node = 0; ;) {
        const arm = model.nodes[node].arms?.find(({when}) => when.every((test) => passes(test, cells[test.column])));
        if (!arm) return node;
        node = arm.then;
    }
}

/**
 * The rules of a scorecard that fit, their total, and for a class the answer to that.
 * @param {Card} card
 * @param {Cells} cells
 */
function addUp({base, rules, least = 0, answers}, cells) {
    const fitting = rules.filter(({when}) => when.every((test) => passes(test, cells[test.column])));
    const total = fitting.reduce((sum, {points = 0}) => sum + points, base);
    return {fitting, total, answer: answers?.[total - least]};
}

/**
 * @param {Formula} formula
 * @param {Cells} cells
 */
function formulaAt({intercept, terms, least, most}, cells) {
    let total = intercept;
    for (const {column, times, value, standIn} of terms) {
        const cell = cells[column];
        if (standIn === undefined) total += times * Number(cell === value);
        else total += times * (Number.isNaN(cell) ? standIn : cell);
    }
    if (total > most) return most;
    return total > least ? total : least;
}

/**
 * @param {Sum} sum
 * @param {Cells} cells
 */
function sumAt({base, curves, offsets}, cells) {
    let total = base;
    for (const {column, mean, scale, coefficients} of curves) {
        const scaled = Number.isNaN(cells[column]) ? 0 : (cells[column] - mean) * (1 / scale);
        total += coefficients.reduce((inner, coefficient) => (inner + coefficient) * scaled, 0);
    }
    for (const {column, byValue} of offsets) total += byValue[cells[column]] ?? 0;
    return total;
}

/**
 * Added up in the order of `predict`, so that the last digit agrees too. Undefined for a class.
 * @param {ModelNode} node
 * @param {Cells} cells
 */
function estimate({formula, sum}, cells) {
    if (formula) return formulaAt(formula, cells);
    return sum && sumAt(sum, cells);
}

/**
 * @param {ModelNode} node
 * @param {Cells} cells
 */
function cautions({sum}, cells) {
    return (sum?.curves ?? [])
        .filter(({column, near}) => cells[column] < (near[0] ?? -Infinity) || cells[column] > (near[1] ?? Infinity))
        .map(({farOut}) => farOut);
}
