#include "app/cli/fit_report.h"

#include "app/cli/terminal.h"

namespace calltune::cli {

QStringList differenceHeader()
{
    return {"before", "after", "gain", "95% interval of the gain"};
}

QStringList differenceCells(const Difference& difference)
{
    return {figure(difference.before), figure(difference.after), figure(difference.gain),
            figure(difference.gainInterval.low) + " to " + figure(difference.gainInterval.high)};
}

Option seedOption()
{
    return {"--seed", Option::One, "N", "Decides all that is random. Default: 1."};
}

quint64 seedOf(const Arguments& arguments)
{
    return arguments.wholeNumber("--seed", 0, std::numeric_limits<int>::max()).value_or(1);
}

} // namespace calltune::cli
