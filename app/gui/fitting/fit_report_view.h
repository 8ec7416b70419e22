#pragma once

#include "app/gui/document/document.h"
#include "core/fit/fit.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace calltune {

class GainPlot;

/// What one fit did: its figures with their intervals, its notes, and what it found for each species.
class FitReportView : public QWidget
{
    Q_OBJECT

public:
    explicit FitReportView(Document& document, QWidget* parent = nullptr);

    void setRecord(const std::optional<FitRecord>& record);
    /// Shows why a fit did not take place, until the next record.
    void setRefusal(const QString& reason);

private:
    void showFigures(const FitResult& result);
    void showSpecies(const FitResult& result);
    QStringList notesOf(const FitResult& result) const;

    Document& m_document;
    QLabel* m_title;
    QLabel* m_summary;
    GainPlot* m_plot;
    QLabel* m_notes;
    QTreeWidget* m_species;
};

} // namespace calltune
