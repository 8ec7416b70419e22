#include "core/metrics/row_mean.h"
#include "core/tasks/text/text_answers.h"

namespace calltune::answers {
namespace {

template <double (*likeness)(QStringView, QStringView)>
RowMean::Figures likenesses(const Scored& scored)
{
    std::vector<double> figures(scored.truth->rowCount());
    std::ranges::transform(scored.columns.front().data->texts, scored.truth->classes().front().texts, figures.begin(),
                           likeness);
    return {figures};
}

double sameWords(QStringView a, QStringView b)
{
    return double(a.toString().simplified().toLower() == b.toString().simplified().toLower());
}

constexpr RowMean meanJaccard{likenesses<jaccardOf>};
constexpr RowMean meanSame{likenesses<sameWords>};

} // namespace

const Metric jaccard = metricOfRows<meanJaccard>(
    "jaccard", "Jaccard", "The mean share of words that answer and truth have in common, in any letter case.");
const Metric exactMatch = metricOfRows<meanSame>(
    "exact-match", "Exact match", "The share of answers that are the truth word for word, in any letter case.");

} // namespace calltune::answers
