#include "app/cli/command.h"
#include "app/cli/session.h"
#include "app/cli/terminal.h"

#include <QJsonArray>

namespace calltune::cli {
namespace {

Report runCurve(const Arguments& arguments)
{
    std::vector<double> factors = arguments.numbers("--factors", 1e-300, 1e300);
    if (factors.empty())
        factors = {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000};
    const Session session(arguments, {"--scores", "--labels or --absent"});
    Analysis analysis = session.labelledAnalysis();
    const Metric& metric = arguments.has("--metric") ? *metricNamed(arguments.text("--metric"))
                                                     : headlineMetric(analysis.table(), analysis.truth());
    const int classIndex = session.classNamed(arguments.text("--class"), analysis.table());
    analysis.measure({&metric}, session.task);
    if (!analysis.factorsCanMove(metric))
        tell(QString("note: A factor keeps the order within a class, so it cannot move %1.").arg(metric.name));

    std::vector<double> ascending = factors;
    std::ranges::sort(ascending);
    const std::vector<double> values = analysis.curve(metric, classIndex, ascending, session.task);

    QJsonArray factorList;
    QJsonArray valueList;
    QList<QStringList> rows{{"factor", metric.name}};
    for (const double factor : factors) {
        const double value = values[std::ranges::lower_bound(ascending, factor) - ascending.begin()];
        factorList << factor;
        valueList << value;
        rows << QStringList{QString::number(factor), figure(value)};
    }
    return {{{"class", analysis.table().classes[classIndex]},
             {"metric", metric.name},
             {"factors", factorList},
             {"values", valueList}},
            tableText(rows)};
}

} // namespace

Command curveCommand()
{
    return {{"curve", "Gives a metric over one class's factor, as drawn behind its slider.",
             inputOptions() << Option{"--class", Option::Required, "NAME", "The class whose factor varies."}
                            << metricOption(Option::One, "Default: the headline metric.")
                            << Option{"--factors", Option::One, "0.1,1,10", "Default: from 0.001 to 1000."}},
            runCurve};
}

} // namespace calltune::cli
