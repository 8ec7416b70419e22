#pragma once

#include "app/gui/fitting/fitter.h"

namespace calltune {

/// The files around a fit: factors, prevalences, folds, thresholds and probes. Each function says in a message what
/// came of it, and does nothing for an empty path.
class FitFiles : public QObject
{
    Q_OBJECT

public:
    explicit FitFiles(Context& context);

    /// Loads a table whose header names factors or prevalences. False for any other file.
    bool open(const QString& path);
    /// With their slopes, if the table has a column of them. Locked species keep theirs.
    void loadFactors(const QString& path);

    void exportFactors(const QString& path);
    void exportFolds(const QString& path, const FitRecord& fit);
    void exportThresholds(const QString& path, const FitRecord& fit);
    /// Like the sample submission among the inputs, if there is one.
    void exportProbes(const QString& folder);

private:
    void loadPrevalences(const QString& path);
    /// `writer` runs on a worker, and returns what to say.
    void write(const QString& path, std::function<QString(const Workspace&, const Task&)> writer);

    Context& m_context;
    LatestJob m_job;
};

} // namespace calltune
