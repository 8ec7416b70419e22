#pragma once

#include "core/spectrogram/display_settings.h"
#include "core/spectrogram/picture.h"
#include "widgets/timeline/lane_model.h"

#include <QDateTime>
#include <QWidget>

#include <optional>

namespace calltune {

/// One recording on one time axis: an overview, the spectrogram with its labels, and the species' lanes or their heat
/// map. It asks for pictures with `pictureRequested` and shows what `setPicture` brings. Signals report every change,
/// whether the user or a setter made it.
class Timeline : public QWidget
{
    Q_OBJECT

public:
    explicit Timeline(QWidget* parent = nullptr);
    ~Timeline() override;

    /// Shows all of another recording, with the cursor at its start and no selection or playhead. A `sampleRate` of 0
    /// means no audio, and 0 `seconds` no recording. With a `clock`, the time of its start, the axis tells the time.
    void setRecording(double seconds, int sampleRate, int channels, std::optional<QDateTime> clock = {});
    int sampleRate() const;
    int channelCount() const;

    /// Not owned. Null means no scores.
    void setLaneModel(LaneModel* model);
    void setLabelBoxes(std::vector<LabelBox> boxes);

    void setHeatMapShown(bool shown);
    /// Scrolls the lanes or the heat map to a position of the model.
    void revealSpecies(int position);

    DisplaySettings displaySettings() const;
    void setDisplaySettings(const DisplaySettings& settings);

    Span visibleSpan() const;
    /// Held within the recording.
    void showSpan(Span span);

    double cursorSeconds() const;
    void setCursorSeconds(double seconds);
    std::optional<Span> selectedSpan() const;
    /// Empty where the selection takes all frequencies.
    Band selectedBand() const;
    void setSelection(std::optional<Span> span, Band band = {});

    /// Cheap enough for every frame. The view turns the page when the playhead leaves it, unless the user has moved
    /// the view away from it.
    void setPlayhead(std::optional<double> seconds);

    /// Zooming and panning, with separators, for a menu. Their shortcuts all have a modifier; while the timeline has
    /// the focus, plain keys do the same.
    QList<QAction*> navigationActions() const;

    /// Paints the view, `size()` large, scaled to the width of an image or a PDF page. All but the spectrogram and the
    /// heat map stays vector art. Returns false if the device cannot be painted on.
    bool paintView(QPaintDevice& device);

    PictureRequest pictureRequest(PictureRole role) const;
    void setPicture(PictureRole role, const Picture& picture);
    /// Says in the spectrogram's place why it stays empty, until the next recording.
    void showAudioProblem(const QString& message);

    QSize sizeHint() const override;

signals:
    void recordingChanged(double seconds, int sampleRate, int channels);
    /// `hz` is NaN off the spectrogram, and `classIndex` -1 off any lane, heat map row or label.
    void hovered(double seconds, double hz, int classIndex);
    void hoverLeft();
    void cursorMoved(double seconds);
    void selectionChanged();
    void visibleSpanChanged();
    void speciesClicked(int classIndex);
    void pinToggled(int classIndex);
    /// After a double click, which has put the cursor there.
    void playRequested(double seconds);
    /// After a right click, which has selected any segment under it.
    void menuRequested(QPoint globalPosition);
    /// An edge of a segment was moved, or with no `from`, a new one drawn.
    void segmentDragged(int classIndex, std::optional<calltune::Span> from, calltune::Span to);
    void displayChanged(const calltune::DisplaySettings& settings);
    void pictureRequested(calltune::PictureRole role, const calltune::PictureRequest& request);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Parts;

    void arrange();

    std::unique_ptr<Parts> m_parts;
};

} // namespace calltune
