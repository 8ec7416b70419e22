#include "core/demo/reproducible.h"
#include "core/tasks/regression/regression.h"

namespace calltune::regression {

DemoRow drawDemoRow(demo::Random& random)
{
    static const QStringList topics{"school should start later", "every town needs a library",
                                    "homework helps less than sleep", "rivers belong to everyone"};
    constexpr int targetCount = 3;
    const int grade = random.count(8, 11);
    DemoRow row{{"An invented essay, which argues that " + topics[random.count(0, 3)] + '.', QString::number(grade)}};
    row.runs.resize(targetCount);
    const double skill = 3 + 0.1 * (grade - 9.5) + 0.6 * random.normal();
    for (int target = 0; target < targetCount; ++target) {
        const double quality = skill + 0.3 * random.normal();
        row.truth << QString::number(std::clamp(std::round(2 * (quality + 0.25 * random.normal())) / 2, 1.0, 5.0));
        for (int run = 0; run < targetCount; ++run) {
            const double seen = quality + (run == target ? 0.15 : 0.45) * random.normal();
            row.runs[run] << QString::number(3 + 0.7 * (seen - 3) + 0.1 * (target - 1), 'f', 5);
        }
    }
    return row;
}

} // namespace calltune::regression
