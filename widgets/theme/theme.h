#pragma once

#include <QColor>

namespace calltune {

/// The colours of everything that CallTune paints itself. Widgets read them when they paint, and get a
/// QEvent::PaletteChange when they change.
struct Theme {
    enum class Choice { System, Light, Dark };

    bool dark;
    QColor window; ///< Between panels, and in wells such as a lane.
    QColor panel;
    QColor control;
    QColor text;
    QColor faintText;
    QColor line;
    QColor accent;
    QColor selection;
    QColor gain;
    QColor loss;

    static constexpr int speciesColourCount = 7;
    /// The n-th of a few colours that colour-blind people can tell apart. A negative n gives a neutral one.
    QColor speciesColour(int n) const;

    static const Theme& current();

    /// Sets the application's style and palette.
    static void apply(Choice choice);
};

/// `colour` with an opacity from 0 to 1.
QColor withOpacity(QColor colour, double opacity);

/// Text for a tooltip, which would otherwise take a name that looks like markup for markup.
QString plainToolTip(const QString& text);

} // namespace calltune
