//! Replays each way on the real runtime, and keeps only the lines and findings that it bears out.

use crate::inputs::InputId;
use crate::machine::{Attempt, Datum, Ending, Incident, Said, Trace};
use crate::program::{LineKind, MarkKind};
use crate::search::{Explorer, Suspicion};
use crate::{ConversationFinding, Exploration, LineState, Way};
use rustc_hash::FxHashMap;
use vaultbake_diagnostics::Code;

/// What the runtime did with a way.
#[derive(Default)]
pub struct Replayed {
    /// Each turn has its reply and then its options. A message is `list:number`, and a text follows a `"`.
    pub turns: Vec<Vec<String>>,
    pub problem: Option<String>,
}

struct Prover<'a, 'e> {
    explorer: Explorer<'e>,
    replay: &'a mut dyn FnMut(&Way) -> Replayed,
    ways: Vec<Way>,
    /// The position of each way that has been tried, if the runtime agreed with it.
    verdicts: FxHashMap<Way, Option<usize>>,
}

pub fn conclude(explorer: Explorer, replay: &mut dyn FnMut(&Way) -> Replayed) -> Exploration {
    let mut prover = Prover { explorer, replay, ways: Vec::new(), verdicts: FxHashMap::default() };
    let lines = prover.lines();
    let suspicions = std::mem::take(&mut prover.explorer.witnessed.findings);
    let proved = suspicions.into_iter().filter_map(|((place, code), suspicion)| prover.finding(place, code, suspicion));
    let mut findings = Vec::from_iter(proved);
    findings.extend(unreached_nodes(&prover.explorer));
    Exploration { lines, ways: prover.ways, findings }
}

fn shows(trace: &Trace, line: u32) -> Option<Said> {
    trace.turns.iter().flat_map(|turn| turn.lines()).filter(|said| said.line == line).last()
}

impl Prover<'_, '_> {
    fn lines(&mut self) -> Vec<LineState> {
        let mut states = vec![None; self.explorer.shown.len()];
        // The lines of one turn mostly share their attempt, and are simplified together.
        let mut groups: Vec<(Attempt, Vec<u32>)> = Vec::new();
        let mut positions = FxHashMap::default();
        for (line, best) in (0..).zip(&self.explorer.shown).filter_map(|(line, best)| Some((line, best.as_ref()?))) {
            let at = *positions.entry(&best.attempt).or_insert(groups.len());
            groups.extend((at == groups.len()).then(|| (best.attempt.clone(), Vec::new())));
            groups[at].1.push(line);
        }
        for (attempt, lines) in groups {
            let shows_all = |_: &Explorer, trace: &Trace| lines.iter().all(|&line| shows(trace, line).is_some());
            let (attempt, trace) = self.explorer.simplify(attempt, shows_all);
            let way = self.prove(&attempt, &trace);
            for line in lines {
                states[line as usize] = Some(match way.zip(shows(&trace, line)) {
                    Some((way, said)) => LineState::Reached { way, shown: trace.parts(said, self.explorer.program) },
                    None => LineState::Unknown("the runtime did not follow the way that was found".into()),
                });
            }
        }
        (0..).zip(states).map(|(line, state)| state.unwrap_or_else(|| self.unreached(line))).collect()
    }

    fn unreached(&self, line: usize) -> LineState {
        let Explorer { program, reach, prepared, visited, is_taken, .. } = &self.explorer;
        if let Some(obstacle) = &reach.obstacles[line] {
            return LineState::Unreachable(obstacle.clone());
        }
        let mut guards = program.guards(program.marks[program.lines[line].mark].guard);
        let is_blocked = guards.any(|edge| visited[edge.branch as usize].is_some() && !is_taken[edge.index()]);
        LineState::Unknown(match (&prepared[line], program.lines[line].kind) {
            (Some(_), LineKind::Reply) => "its code ran, but no option followed it or another reply replaced it".into(),
            (Some(_), _) => "its code ran, but it was never shown".into(),
            _ if is_blocked => "no state was found that passes its conditions".into(),
            _ => format!(
                "no way was found to its part of `{}`",
                program.procedures[program.lines[line].procedure as usize].name
            ),
        })
    }

    /// Tries the way without the answers that seem to make no difference, and then with them.
    fn prove(&mut self, attempt: &Attempt, trace: &Trace) -> Option<usize> {
        [&self.needless_answers(attempt, trace)[..], &[]].into_iter().find_map(|needless| {
            self.replay_once(Way::new(self.explorer.program, &self.explorer.inputs, attempt, trace, needless), trace)
        })
    }

    /// The typical answers in whose place those of `run` will do.
    fn needless_answers(&mut self, attempt: &Attempt, trace: &Trace) -> Vec<InputId> {
        let (mut needless, mut settled) = (Vec::new(), attempt.clone());
        for id in trace.decisive_inputs().into_iter().filter(|&id| attempt.settings.get(id).is_none()) {
            let (input, mut trial) = (&self.explorer.inputs[id], settled.clone());
            match input.untold {
                _ if input.stored.is_some() || input.identity.is_some() => {}
                None => needless.push(id),
                Some(untold) if untold != input.typical => {
                    self.explorer.inputs.set(&mut trial.settings, id, untold);
                    if self.explorer.try_out(&trial).looks_like(trace) {
                        settled = trial;
                        needless.push(id);
                    }
                }
                Some(_) => {}
            }
        }
        needless
    }

    fn replay_once(&mut self, way: Way, trace: &Trace) -> Option<usize> {
        if let Some(verdict) = self.verdicts.get(&way) {
            return *verdict;
        }
        let replayed = (self.replay)(&way);
        let verdict = self.agrees(trace, &replayed).then_some(self.ways.len());
        self.ways.extend(verdict.map(|_| way.clone()));
        self.verdicts.insert(way, verdict);
        verdict
    }

    fn agrees(&self, trace: &Trace, replayed: &Replayed) -> bool {
        let is_same = |said: Option<Said>, shown: &String| match said.map(|said| (said.list, said.message)) {
            Some((list, Datum::Int(number))) => *shown == format!("{list}:{number}"),
            Some((_, Datum::Text(text))) => {
                let pieces = trace.spelled(text, self.explorer.program, &self.explorer.inputs);
                let rest = pieces.iter().try_fold(&**shown, |rest, piece| Some(rest.split_once(&**piece)?.1));
                rest.is_some() && (shown.starts_with('"') || pieces.concat().is_empty())
            }
            _ => true,
        };
        let turns_agree = trace.turns.len() <= replayed.turns.len()
            && trace.turns.iter().zip(&replayed.turns).all(|(turn, shown)| {
                let expected = [turn.reply].into_iter().chain(turn.offers.iter().map(|offer| offer.said));
                shown.len() == turn.offers.len() + 1 && expected.zip(shown).all(|(said, shown)| is_same(said, shown))
            });
        turns_agree
            && match trace.ending {
                Ending::Failed => replayed.problem.is_some(),
                Ending::Finished => replayed.problem.is_none() && trace.turns.len() == replayed.turns.len(),
                Ending::Waiting => replayed.problem.is_none(),
                Ending::GaveUp => false,
            }
    }

    fn finding(
        &mut self,
        place: u32,
        code: Code,
        Suspicion { message, best }: Suspicion,
    ) -> Option<ConversationFinding> {
        let incident_at = |trace: &Trace| {
            let at_place = trace.incidents.iter().filter(|happening| happening.place == place);
            at_place
                .map(|happening| happening.incident.clone())
                .find(|one| !matches!(one, Incident::Change | Incident::Reward(_)))
        };
        let wanted = incident_at(&self.explorer.try_out(&best.attempt));
        let (attempt, trace) =
            self.explorer.simplify(best.attempt, |_, trace| wanted.is_some() && incident_at(trace) == wanted);
        Some(ConversationFinding { code, place, message, way: Some(self.prove(&attempt, &trace)?) })
    }
}

/// Of nodes that lead only to one another, the one that nothing at all names is reported.
fn unreached_nodes(Explorer { program, reach, .. }: &Explorer) -> Vec<ConversationFinding> {
    let has_line = |at: u32| program.marks_of(at).iter().any(|mark| matches!(mark.kind, MarkKind::Line(_)));
    let procedures = (0..).zip(&program.procedures);
    let lost =
        procedures.filter(|&(at, procedure)| !reach.is_linked[at as usize] && !procedure.is_in_header && has_line(at));
    let mut lost = Vec::from_iter(lost);
    lost.sort_by_key(|&(at, _)| reach.has_sources(at));
    let mut reported: Vec<u32> = Vec::new();
    let mut findings = Vec::new();
    for (at, procedure) in lost {
        let distances = reach.distances_to([at].into_iter());
        if !reported.iter().any(|&other| distances[other as usize] < crate::reach::FAR) {
            reported.push(at);
            let message = format!("nothing that can run leads to `{}`, so its lines are never shown", procedure.name);
            findings.push(ConversationFinding {
                code: Code::UnreachedNode,
                place: procedure.place,
                message,
                way: None,
            });
        }
    }
    findings
}
