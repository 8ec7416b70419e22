#pragma once

#include "core/base/task.h"
#include "core/metrics/metric.h"

namespace calltune {

/// One class's known cells at one site whose logits are close to `logit`.
struct ScoreBin {
    int site;
    double logit;
    double present;
    double absent;
};

/// By site, and then by logit.
using ScoreHistogram = std::vector<ScoreBin>;

/// A table's known cells with their logits rounded to 1/32, from which any fold's histograms cost one count a cell.
/// Scores of 0 and 1, which no factor moves, are left out, like those that a detection list lacks.
class BinnedScores
{
public:
    explicit BinnedScores(Scored scored, const Task& task = {});

    /// One for each class. `siteOfRecording` goes by the table's recordings: a number from 0, or -1 to leave it out.
    std::vector<ScoreHistogram> histograms(std::span<const int> siteOfRecording, const Task& task = {}) const;

private:
    Scored m_scored;
    /// In step with each column's values: twice the bin, plus 1 if present; or -1.
    std::vector<std::vector<qint16>> m_codes;
};

} // namespace calltune
