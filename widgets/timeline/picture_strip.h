#pragma once

#include "core/spectrogram/picture.h"
#include "widgets/timeline/strip.h"

namespace calltune {

/// A strip that shows a spectrogram. Until the picture for a new view arrives, the last one is moved and stretched.
class PictureStrip : public Strip
{
public:
    /// What would fill the strip pixel for pixel. Empty without audio.
    PictureRequest wantedPicture() const;
    void setPicture(const Picture& picture);

    /// Called when `wantedPicture` has changed, and for each new recording.
    std::function<void(const PictureRequest&)> onPictureWanted;

protected:
    explicit PictureStrip(TimelineState& state);

    virtual FrequencyScale shownScale() const { return state().scale(); }
    double yOf(double hz) const;
    /// From 0 at the bottom to 1 at the top.
    double positionAt(double y) const { return 1 - y / std::max(1, height()); }

    /// Draws the picture of `source`, which may be this strip, where it belongs on this strip's axes.
    void drawPicture(QPainter& painter, PictureStrip& source) const;
    bool coversView() const;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void askForPicture();
    void recolour();

    std::optional<PictureRequest> m_asked;
    Picture m_picture;
    QImage m_image; ///< Null until it is next needed.
};

} // namespace calltune
