#pragma once

#include "core/exports/segments/segment_export.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;

namespace calltune {

/// Asks what to write of the pseudo-labels. Where to is asked afterwards.
class SegmentExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// `source` says whose segments they are, and may have a second line.
    SegmentExportDialog(const SegmentRequest& earlier, const QString& source, QWidget* parent);

    /// With no path.
    SegmentRequest request() const;

private:
    QComboBox* m_format;
    QDoubleSpinBox* m_length;
    QCheckBox* m_audio;
    QCheckBox* m_mel;
};

} // namespace calltune
