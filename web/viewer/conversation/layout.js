// Places the nodes of a conversation. Real ones lead back to their hubs from everywhere, and drawing all those links
// gives a tangle. So the nodes are laid out as a tree, each beside the node from which it is first reached.

/** @typedef {import("./model.js").ConversationNode} ConversationNode */

/**
 * @typedef {object} Branch
 * @property {ConversationNode} node
 * @property {number} depth
 * @property {Branch[]} children
 * @property {{parent: string, item: number}} [from]
 */

/**
 * The engine's entries come first, `talk_p_proc` before all, and then what nothing leads to. A node with nothing in it
 * only ends the conversation, and is left out.
 * @param {ConversationNode[]} nodes
 * @returns {Branch[]}
 */
export function spanningTrees(nodes) {
  const unplaced = new Map(nodes.filter(({ items }) => items.length > 0).map((node) => [node.name, node]));
  const named = new Set(nodes.flatMap(({ name, items }) => items.map(({ to }) => to).filter((to) => to !== name)));
  const rank = (/** @type {ConversationNode} */ { name, entry }) =>
    name.toLowerCase() === "talk_p_proc" ? 0 : entry ? 1 : named.has(name) ? 3 : 2;
  /** @type {Branch[]} */
  const roots = [];
  for (const node of [...unplaced.values()].sort((a, b) => rank(a) - rank(b))) {
    if (!unplaced.delete(node.name)) continue;
    /** @type {Branch[]} */
    const queue = [{ node, depth: 0, children: [] }];
    roots.push(queue[0]);
    for (const branch of queue) {
      branch.node.items.forEach(({ to = "" }, item) => {
        const next = unplaced.get(to);
        if (!next) return;
        unplaced.delete(to);
        branch.children.push({
          node: next,
          depth: branch.depth + 1,
          children: [],
          from: { parent: branch.node.name, item },
        });
      });
      queue.push(...branch.children);
    }
  }
  return roots;
}

/** @type {(branches: Branch[]) => Branch[]} Each branch comes before its children, as one would read them. */
export const inReadingOrder = (branches) => branches.flatMap((branch) => [branch, ...inReadingOrder(branch.children)]);

/**
 * Gives each node the top of its card. A card is as high up as its column allows, but never above its parent's, and
 * is moved down to its first child's. Each tree starts below the last.
 * @param {Branch[]} roots
 * @param {(name: string) => number} heightOf It includes the gap below a card.
 */
export function tops(roots, heightOf) {
  /** @type {Map<string, number>} */
  const placed = new Map();
  /** @type {number[]} */
  const free = [];
  /** @type {(branch: Branch, least: number) => number} */
  function place({ node, depth, children }, least) {
    const highest = Math.max(least, free[depth] ?? 0);
    const [top = highest] = children.map((child) => place(child, highest));
    placed.set(node.name, top);
    free[depth] = top + heightOf(node.name);
    return top;
  }
  for (const root of roots) place(root, Math.max(0, ...free));
  return placed;
}
