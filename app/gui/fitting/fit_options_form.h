#pragma once

#include "app/gui/fitting/fitter.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;

namespace calltune {

class FormGrid;

/// Chooses a method, and edits those of the document's options that it reads.
class FitOptionsForm : public QWidget
{
    Q_OBJECT

public:
    FitOptionsForm(Context& context, Fitter& fitter, QWidget* parent = nullptr);

    const FitMethod& method() const;

signals:
    void methodChanged();

private:
    void addRow(const char* name, const QString& title, const QString& tip, QWidget* control, FitMethod::Trait trait);
    void addSwitch(const char* name, const QString& title, const QString& tip, bool FitOptions::* option,
                   FitMethod::Trait trait);
    void followWorkspace();
    void findSites();
    void showOptions();

    Context& m_context;
    Fitter& m_fitter;
    const TaskType* m_task = nullptr; ///< Whose methods and metrics are on offer.
    FormGrid* m_form;
    QComboBox* m_method;
    QLabel* m_description;
    QComboBox* m_metric;
    QComboBox* m_sites;
    QLabel* m_siteNames;
    QDoubleSpinBox* m_precision;
    QList<std::pair<QWidget*, FitMethod::Trait>> m_rows;
    QList<std::pair<QCheckBox*, bool FitOptions::*>> m_switches;
    QList<SiteChoice> m_siteChoices; ///< One for each entry of `m_sites`.
    LatestJob m_job;
};

} // namespace calltune
