//! The verdict's words: at most two sentences, which give the cause and what to do about it.

use crate::diagnostics::{Assessment, Finding, Level, Redundancy, Verdict};
use crate::graph::group_letter;

const NO_STRUCTURE: (Level, &str) = (Level::None, "No reliable structure");
const WEAK: (Level, &str) = (Level::Weak, "Weak structure");

pub fn write_verdict(assessment: &Assessment) -> Verdict {
    let Assessment { ref finding, facts, group_count, mode_count, gain, cost } = *assessment;
    let supported_count = facts.supported_count;
    let has_structure = supported_count > mode_count;
    let describe_weak =
        |reason: &str| (WEAK, format!("{reason} Treat single nodes' labels as guesses."));
    let ((level, title), text) = match finding {
        Finding::Trivial if has_structure => (
            (Level::None, if group_count == 1 { "One group" } else { "One group a side" }),
            format!("The evidence supports up to {supported_count} groups. Let the search choose their number."),
        ),
        Finding::Trivial => (NO_STRUCTURE, "No grouping explains the links better than the degrees and chance do.".into()),
        Finding::DegreeTiers => {
            let advice = match (facts.has_block_matrix, facts.degree_corrected) {
                _ if !has_structure => "This graph shows no other structure.",
                (true, false) => "Turn on degree correction to look for other structure.",
                _ => "The block model, from its default start, finds other structure.",
            };
            ((Level::None, "Only tiers of degree"), format!("The groups only sort nodes by how many links they have. {advice}"))
        }
        Finding::Missed => (
            NO_STRUCTURE,
            "These groups explain the links no better than chance. The block model finds real ones, with its default start and number of groups.".into(),
        ),
        Finding::Chance => (NO_STRUCTURE, "Groups this good can be found in a random graph, and the search finds none better.".into()),
        Finding::OnlyPredicts => describe_weak("The groups are faint, but they do predict held-out links."),
        Finding::Redundant(redundancy) => {
            let cause = match *redundancy {
                Redundancy::Empty(group) => format!("No node is mainly in {}", group_letter(group)),
                Redundancy::Alike([a, b]) => format!("{} and {} link alike", group_letter(a), group_letter(b)),
                Redundancy::Other => "Some groups are blends of others or fit only noise".into(),
            };
            ((Level::Weak, "Too many groups"), format!("{cause}. The evidence supports no more than {supported_count}: fit {supported_count}."))
        }
        Finding::SearchesDisagree(ari) => (
            (Level::Disagree, "Searches disagree"),
            format!("There is structure, but separate searches cut it differently (mean ARI {ari:.2}). Trust only the groups that stay when you change the seed."),
        ),
        Finding::ChainsDisagree(ari) => (
            (Level::Disagree, "Chains disagree"),
            format!("Separate runs found different groups (mean ARI {ari:.2}). Trust only the groups that stay when you change the seed."),
        ),
        Finding::Unconverged(r_hat) => (
            (Level::Weak, "Not converged"),
            format!("The groups are real, but the sampler has not mixed (R-hat {r_hat:.2}), so its intervals may be too narrow. Run more sweeps."),
        ),
        Finding::Narrow => describe_weak("The groups explain the links only a little better than chance."),
        Finding::Clear => ((Level::Clear, "Clear structure"), "The groups explain who links to whom far better than chance would.".into()),
    };
    let evidence = format!(
        "The groups explain the edges {:.0} nats better than the degrees alone do, and take {:.0} nats to describe.",
        gain.max(0.0),
        cost.max(0.0)
    );
    Verdict { level, title: title.into(), text, evidence, gain, cost, supported_count }
}
