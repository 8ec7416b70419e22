#pragma once

#include "app/gui/document/context.h"

#include <QFrame>

class QComboBox;
class QDateEdit;
class QListWidget;
class QPushButton;

namespace calltune {

/// A popup that edits the view's filter as it is used, and can load the inputs again with only what passes.
class PlaceFilterForm : public QFrame
{
    Q_OBJECT

public:
    PlaceFilterForm(Context& context, QWidget* parent);

    void popUpUnder(const QWidget& anchor);

private:
    void offerRules();
    void showFilter();
    void readFilter();
    void keep(const RecordingFilter& filter);

    Context& m_context;
    QComboBox* m_rule;
    QListWidget* m_sites;
    QDateEdit* m_from;
    QDateEdit* m_to;
    QPushButton* m_clear;
    QPushButton* m_keep;
    QPushButton* m_keepAll;
    LatestJob m_ruleJob;
    LatestJob m_loadJob;
};

} // namespace calltune
