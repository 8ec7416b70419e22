#pragma once

#include "core/spectrogram/display_settings.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QSlider;

namespace calltune {

class Timeline;

/// A form with all display settings, for a popup.
class SpectrogramControls : public QWidget
{
    Q_OBJECT

public:
    explicit SpectrogramControls(QWidget* parent = nullptr);

    /// Shows and edits the timeline's settings from now on, within the limits of its recording.
    void control(Timeline& timeline);

    /// A `sampleRate` of 0 means no audio.
    void setRecording(int sampleRate, int channels);

    DisplaySettings settings() const { return m_settings; }
    void setSettings(const DisplaySettings& settings);

signals:
    /// Only for the user's changes.
    void edited(const calltune::DisplaySettings& settings);

private:
    void connectEditors();
    void showSettings();

    DisplaySettings m_settings;
    int m_sampleRate = 0;
    int m_channels = 0;
    bool m_showing = false;

    QComboBox* m_axis;
    QComboBox* m_fftSize;
    QDoubleSpinBox* m_lowKilohertz;
    QDoubleSpinBox* m_highKilohertz;
    QSlider* m_brightness;
    QSlider* m_contrast; ///< Minus the range in dB.
    QCheckBox* m_followsBackground;
    QComboBox* m_colourMap;
    QComboBox* m_channel;
};

} // namespace calltune
