#pragma once

#include "app/gui/panels/recording_lanes.h"
#include "app/gui/sound/spectrogram_service.h"
#include "core/audio/audio_reader.h"

#include <QDateTime>

class QMenu;
class QToolButton;

namespace calltune {

/// Shows the view's recording in a Timeline: finds its audio and length, and feeds it pictures, lanes and labels.
class TimelinePanel : public QWidget
{
    Q_OBJECT

public:
    explicit TimelinePanel(Context& context, QWidget* parent = nullptr);
    ~TimelinePanel() override;

    Timeline& timeline() const { return *m_timeline; }
    /// Unset for a recording with no audio that can be read.
    const std::optional<AudioInfo>& audio() const { return m_audio; }

    /// Adds what this panel can do to the window's View menu.
    void fillMenu(QMenu& menu);
    /// For the toolbar: the spectrogram's settings, and what the lanes show.
    QList<QWidget*> makeToolButtons();

signals:
    void audioChanged();

private:
    void followView(const View& before);
    void openRecording();
    void showRecording(std::optional<AudioInfo> audio);
    void showLanes();
    /// Does something to the view's recording, once that is measured and on the timeline.
    void whenShown(std::function<void()> action);
    void reveal(Span span);
    QMenu* makeLanesMenu();

    Context& m_context;
    RecordingLanes m_lanes;
    Timeline* m_timeline;
    QToolButton* m_spectrogramButton = nullptr;
    SpectrogramService m_pictures;
    std::optional<AudioInfo> m_audio;
    std::optional<QDateTime> m_clock;
    std::function<void()> m_onceShown;
    LatestJob m_probe;
};

} // namespace calltune
