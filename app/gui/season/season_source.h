#pragma once

#include "app/gui/document/context.h"
#include "core/season/season.h"

#include <mutex>

namespace calltune {

/// Makes the Season of the set in view for a worker, and measures its recordings only once.
class SeasonSource
{
public:
    explicit SeasonSource(const Context& context) : m_context(context) {}

    bool isReady() const { return m_context.results.viewed() != nullptr && m_context.places.places() != nullptr; }
    /// Reads the context now, which must be ready. Any thread may call what it returns.
    std::function<Season(const Task&)> maker();

    /// Names the species that are not counted, since verdicts gave them no threshold. Empty if there is none.
    QString leftOutSentence() const;
    void toggleUnthresholded() { m_countsUnthresholded = !m_countsUnthresholded; }

private:
    QStringList leftOut() const;

    struct KeptEffort {
        std::shared_ptr<const RecordingPlaces> places;
        Set set;
        std::optional<int> run;
        std::mutex mutex;
        std::shared_ptr<const Effort> effort;
    };

    const Context& m_context;
    std::shared_ptr<KeptEffort> m_kept;
    bool m_countsUnthresholded = false;
};

} // namespace calltune
