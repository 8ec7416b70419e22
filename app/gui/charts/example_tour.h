#pragma once

#include "app/gui/document/context.h"
#include "core/charts/examples.h"

namespace calltune {

/// The audio behind a mark of a chart, the most telling first.
struct Examples {
    Set set = Set::Tuning;
    QString className;
    std::vector<RecordingPart> places;
};

/// How many to look for where a mark stands for a ranking, and not for a set of rows.
constexpr int rankedExampleCount = 100;

/// Leads from marks to the audio. Those in recordings that have audio come first.
class ExampleTour
{
public:
    explicit ExampleTour(Context& context);

    /// Goes to the first example of what `description` says, or to the next if the last visit said the same.
    /// `find` runs on a worker.
    void visit(const QString& description, std::function<Examples(const Task&)> find);

private:
    Context& m_context;
    QString m_description;
    std::size_t m_visits = 0;
    LatestJob m_job;
};

} // namespace calltune
