//! Every score of a result, as rows of its name, its value and what it is.

use super::Truth;
use crate::diagnostics::{Recovery, Score};
use crate::graph::{Value, write::number, write::text};
use crate::{Fit, Result};

/// A measure that could not be computed has no row.
pub fn build_rows(
    fit: &Fit,
    truth: Option<&Truth>,
    recovery: Option<Recovery>,
) -> Result<Vec<[Value; 3]>> {
    let to_value = |value: Option<f64>| value.map_or(Value::Missing, Value::Number);
    let mut rows = Vec::new();
    let mut add_row = |name: &str, value: Value, description: &str| {
        rows.extend((value != Value::Missing).then(|| [text(name), value, text(description)]));
    };
    add_row("verdict", text(&fit.verdict.title), "Whether to believe the groups");
    add_row("objective", to_value(Some(fit.objective)), "ELBO or mean log-likelihood in nats");
    add_row("agreement", to_value(fit.agreement), "ARI between chains");

    if let Some(Truth { labels, shares, .. }) = truth {
        let planted = (!shares.is_empty()).then(|| (&shares[..], shares.len() / labels.len()));
        let score = Score::new((&fit.memberships, fit.groups), labels, planted)?;
        add_row("ari", to_value(score.ari), "Adjusted Rand index against the truth");
        add_row("nmi", to_value(score.nmi), "Normalised mutual information with the truth");
        add_row("membershipError", to_value(score.membership_error), "Membership error H");
        add_row(
            "shareError",
            to_value(score.share_error),
            "Rms share of a node in the wrong group",
        );
    }
    if let Some(held_out) = &fit.held_out {
        for (method, scores, subject) in [
            ("fit", &held_out.fit, "of the fit on held-out pairs"),
            ("start", &held_out.start, "of the start on held-out pairs"),
            (
                "commonNeighbours",
                &held_out.common_neighbours,
                "of common neighbours on held-out pairs",
            ),
        ] {
            for (measure, value, title) in [
                ("auc", Some(scores.auc), "AUC"),
                ("averagePrecision", Some(scores.average_precision), "Average precision"),
                ("logLoss", scores.log_loss, "Log loss"),
            ] {
                add_row(
                    &format!("{method} {measure}"),
                    to_value(value),
                    &format!("{title} {subject}"),
                );
            }
        }
    }
    for quantity in &fit.convergence {
        add_row(
            &format!("{} rHat", quantity.name),
            to_value(quantity.r_hat),
            "Rank-normalised R-hat",
        );
        add_row(&format!("{} ess", quantity.name), to_value(quantity.ess), "Effective sample size");
        add_row(
            &format!("{} tailEss", quantity.name),
            to_value(quantity.tail_ess),
            "Tail effective sample size",
        );
    }
    if fit.convergence.iter().any(|quantity| quantity.name == "memberships") {
        let count = to_value(Some(fit.unconverged_nodes.len() as f64));
        add_row("unconvergedNodes", count, "Nodes whose R-hat is above 1.05");
    }
    add_row("stability", to_value(fit.stability), "ARI between independent searches");
    let finest = fit.selection.as_ref().map(|selection| selection.finest as f64);
    add_row("finest", to_value(finest), "Most groups that the evidence supports");
    for (layer, &count) in (1..).zip(&fit.latent_counts) {
        add_row(
            &format!("layer {layer} latent counts"),
            number(count),
            "Mean latent counts a node",
        );
    }
    let misplaced = recovery.map(|recovery| recovery.misplaced.len() as f64);
    add_row("misplaced", to_value(misplaced), "Nodes whose group is not matched to their true one");
    add_row("groups", to_value(Some(fit.groups as f64)), "Number of groups");
    let correction = if fit.degree_correction { "on" } else { "off" };
    add_row("degreeCorrection", text(correction), "Whether degrees were corrected for");
    Ok(rows)
}
