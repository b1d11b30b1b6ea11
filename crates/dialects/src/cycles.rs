//! Finds circles in a graph of calls or references.

/// Past this many, more circles would tell the author nothing.
const MOST_FOUND: usize = 100;
const MOST_NAMED: usize = 8;

pub struct ReferenceCycle<'a, T> {
    /// The nodes are in order, and the last leads back to the first.
    pub nodes: Vec<usize>,
    /// The label of the edge that leads back.
    pub closing: &'a T,
}

/// `edges[node]` lists where that node leads, each with a label. Every tangle gives at least one circle.
pub fn find<T>(edges: &[Vec<(usize, T)>]) -> Vec<ReferenceCycle<'_, T>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Never,
        AtDepth(usize),
        Done,
    }
    let (mut visits, mut cycles) = (vec![Visit::Never; edges.len()], Vec::new());
    for root in 0..edges.len() {
        if visits[root] != Visit::Never {
            continue;
        }
        visits[root] = Visit::AtDepth(0);
        // A chain may be as long as the file, so this cannot recurse.
        let mut path = vec![(root, edges[root].iter())];
        while let Some((node, rest)) = path.last_mut() {
            let Some((next, closing)) = rest.next() else {
                visits[*node] = Visit::Done;
                path.pop();
                continue;
            };
            match visits[*next] {
                Visit::Never => {
                    visits[*next] = Visit::AtDepth(path.len());
                    path.push((*next, edges[*next].iter()));
                }
                Visit::AtDepth(depth) if cycles.len() < MOST_FOUND => {
                    cycles
                        .push(ReferenceCycle { nodes: path[depth..].iter().map(|(node, _)| *node).collect(), closing });
                }
                _ => {}
            }
        }
    }
    cycles
}

impl<T> ReferenceCycle<'_, T> {
    /// Writes the circle as `a -> b -> a`.
    pub fn describe(&self, name: impl Fn(usize) -> String) -> String {
        let mut names: Vec<String> = self.nodes.iter().take(MOST_NAMED).map(|&node| name(node)).collect();
        names.extend((self.nodes.len() > MOST_NAMED).then(|| "...".to_owned()));
        names.push(name(self.nodes[0]));
        names.join(" -> ")
    }
}
