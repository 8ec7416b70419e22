#include "widgets/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QStyleFactory>
#include <QToolTip>

#include <array>

namespace calltune {
namespace {

const Theme darkTheme{true,      0x1a1d21u, 0x23272eu, 0x363c46u, 0xe6e8ebu, 0x9aa2adu,
                      0x454c57u, 0x2f6fb7u, 0x2d4a69u, 0x34c79au, 0xf0935au};
const Theme lightTheme{false,     0xeceef1u, 0xffffffu, 0xe0e4e9u, 0x1c2026u, 0x5d6672u,
                       0xc3c9d1u, 0x2468b4u, 0xd3e5f8u, 0x007a59u, 0xb94a00u};
const Theme* currentTheme = &darkTheme;

QColor disabledTextOf(const Theme& theme)
{
    return theme.dark ? 0x737b86u : 0x929aa5u;
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.control, theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, disabledTextOf(theme));
    }
    palette.setColor(QPalette::Base, theme.window);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::ToolTipBase, theme.control);
    palette.setColor(QPalette::PlaceholderText, theme.faintText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme.speciesColour(0));
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : {std::pair("@window", theme.window),
                                       {"@panel", theme.panel},
                                       {"@control", theme.control},
                                       {"@text", theme.text},
                                       {"@faintText", theme.faintText},
                                       {"@disabledText", disabledTextOf(theme)},
                                       {"@line", theme.line},
                                       {"@accent", theme.accent},
                                       {"@selection", theme.selection}})
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

QColor Theme::speciesColour(int n) const
{
    // After Okabe and Ito, with each hue's lightness set for its background.
    static constexpr std::array<QRgb, speciesColourCount> onDark{0x56b4e9, 0xe69f00, 0x2fc79b, 0xe28bba,
                                                                 0xf0e442, 0xf47742, 0xa79bff};
    static constexpr std::array<QRgb, speciesColourCount> onLight{0x0072b2, 0xb37400, 0x008561, 0xb5508a,
                                                                  0x7d7500, 0xc74e00, 0x6254c9};
    if (n < 0)
        return dark ? 0x9db0c9u : 0x64788fu;
    return (dark ? onDark : onLight)[n % onDark.size()];
}

const Theme& Theme::current()
{
    return *currentTheme;
}

void Theme::apply(Choice choice)
{
    static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    currentTheme = choice == Choice::Dark || (choice == Choice::System && systemIsDark) ? &darkTheme : &lightTheme;
    qApp->setStyleSheet({});
    QApplication::setStyle(QStyleFactory::create("Fusion"));
    QApplication::setPalette(paletteOf(*currentTheme));
    qApp->setStyleSheet(styleSheetOf(*currentTheme));
    QToolTip::setPalette(QApplication::palette());
}

QColor withOpacity(QColor colour, double opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

QString plainToolTip(const QString& text)
{
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace calltune
