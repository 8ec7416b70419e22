#pragma once

#include "app/gui/document/activity.h"
#include "app/gui/document/document.h"

namespace calltune {

class RecordingPlaces;

/// The site and the start of each recording, by the view's rule, kept current by a worker.
class PlaceIndex : public QObject
{
    Q_OBJECT

public:
    PlaceIndex(Document& document, Activity& activity);

    /// Null until they are known.
    const std::shared_ptr<const RecordingPlaces>& places() const { return m_places; }

signals:
    void changed();

private:
    void reindex();

    Document& m_document;
    std::shared_ptr<const RecordingPlaces> m_places;
    LatestJob m_job;
};

} // namespace calltune
