#pragma once

#include "app/gui/document/results.h"

namespace calltune {

/// Which species the shown recording has lanes for, and in which colours. The timeline and the sliders share it.
/// It holds still during a drag.
class LaneOrder : public QObject
{
    Q_OBJECT

public:
    LaneOrder(Document& document, Results& results);

    /// The shown recording in the viewed table; -1 if that has none of its name.
    int recording() const { return m_recording; }
    /// Every class of the viewed table: first those with lanes, then the rest by their peak in the recording.
    const std::vector<int>& classes() const { return m_classes; }
    int laneCount() const { return m_laneCount; }
    /// Those of `classes` from this position on have no calibrated score in the recording.
    int scoredCount() const { return m_scoredCount; }

    bool hasColour(const QString& className) const { return m_colours.contains(className); }
    QColor colourOf(const QString& className) const;

signals:
    void changed();

private:
    /// A species' first colour. Where two in one recording have the same, the one that was seen first keeps it.
    struct OwnColour {
        int colour = -1;
        int seniority = std::numeric_limits<int>::max();
    };

    void arrange();
    void assignColours(QStringList classNames);

    const Document& m_document;
    const Results& m_results;
    int m_recording = -1;
    std::vector<int> m_classes;
    int m_laneCount = 0;
    int m_scoredCount = 0;
    QHash<QString, int> m_colours;
    QString m_colouredRecording;
    QHash<QString, OwnColour> m_ownColours;
};

} // namespace calltune
