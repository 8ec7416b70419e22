#pragma once

#include "core/review/review_sample.h"

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace calltune {

/// Asks how many clips to draw, from which scores and with which seed. Deletes itself when closed.
class SampleDialog : public QDialog
{
    Q_OBJECT

public:
    SampleDialog(SampleRequest request, QWidget* parent);

    SampleRequest request() const;

private:
    SampleRequest m_request;
    QSpinBox* m_count;
    QComboBox* m_lowest;
    QComboBox* m_highest;
    QSpinBox* m_seed;
};

} // namespace calltune
