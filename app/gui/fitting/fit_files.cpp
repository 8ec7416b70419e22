#include "app/gui/fitting/fit_files.h"

#include "core/base/text.h"
#include "core/fit/fit_tables.h"
#include "core/fit/probes.h"
#include "core/fit/recipe_edits.h"

namespace calltune {
namespace {

QString leftOutSentence(const ClassValueTable& table)
{
    return table.unknown.isEmpty()
               ? QString()
               : FitFiles::tr(" Left out, as the scores have no such species: %1.").arg(someOf(table.unknown));
}

} // namespace

FitFiles::FitFiles(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Cancellable);
}

bool FitFiles::open(const QString& path)
{
    if (hasColumnOf(path, ValueKind::Factor))
        loadFactors(path);
    else if (hasColumnOf(path, ValueKind::Prevalence))
        loadPrevalences(path);
    else
        return false;
    return true;
}

void FitFiles::loadFactors(const QString& path)
{
    if (path.isEmpty())
        return;
    m_context.activity.attempt([&] {
        Document& document = m_context.document;
        const ClassCatalogue& classes = document.workspace()->classes;
        ClassValueTable factors = readClassValues(path, ValueKind::Factor, classes);
        ClassValues slopes = hasColumnOf(path, ValueKind::Slope)
                                 ? readClassValues(path, ValueKind::Slope, classes).values
                                 : ClassValues();
        qsizetype kept = 0;
        for (const QString& name : document.work().locked) {
            kept += qsizetype(factors.values.remove(name));
            slopes.remove(name);
        }
        document.editRecipe(tr("Load Factors"), withSlopes(withFactors(document.recipe(), factors.values), slopes));
        m_context.activity.inform(
            tr("Loaded %1.").arg(counted(factors.values.size(), "factor")) +
            (kept > 0 ? tr(" %1 locked, and stayed.").arg(counted(kept, "other is", "others are")) : QString()) +
            leftOutSentence(factors));
    });
}

void FitFiles::loadPrevalences(const QString& path)
{
    m_context.activity.attempt([&] {
        const ClassValueTable table =
            readClassValues(path, ValueKind::Prevalence, m_context.document.workspace()->classes);
        Work work = m_context.document.work();
        work.prevalences = table.values;
        m_context.document.edit(tr("Load Prevalences"), work);
        m_context.activity.inform(tr("Loaded target prevalences for %1. From priors turns them into factors.")
                                      .arg(counted(table.values.size(), "species", "species")) +
                                  leftOutSentence(table));
    });
}

void FitFiles::write(const QString& path, std::function<QString(const Workspace&, const Task&)> writer)
{
    if (path.isEmpty())
        return;
    m_job.start([workspace = m_context.document.workspace(),
                 writer = std::move(writer)](const Task& task) { return writer(*workspace, task); },
                [this](const QString& said) { m_context.activity.inform(said); });
}

void FitFiles::exportFactors(const QString& path)
{
    write(path, [path, view = m_context.document.view(),
                 recipe = m_context.document.recipe()](const Workspace& workspace, const Task& task) {
        const Pipeline pipeline(workspace.tables(view.set, view.run), view.run ? recipe.withoutBlend() : recipe, task);
        writeFactorTable(path, pipeline.base(), recipe.threshold, workspace.inputFiles());
        return tr("Wrote %1 to %2").arg(counted(pipeline.base().classCount(), "factor"), path);
    });
}

void FitFiles::exportFolds(const QString& path, const FitRecord& fit)
{
    write(path, [path, fit](const Workspace& workspace, const Task&) {
        const FitResult result = fit.result();
        writeFoldTable(path, result, workspace.inputFiles());
        return tr("Wrote the folds of %1 to %2").arg(counted(result.folds.size(), "recording"), path);
    });
}

void FitFiles::exportThresholds(const QString& path, const FitRecord& fit)
{
    write(path, [path, fit](const Workspace& workspace, const Task&) {
        writeThresholdTable(path, fit.result(), workspace.inputFiles());
        return tr("Wrote the thresholds to %1").arg(path);
    });
}

void FitFiles::exportProbes(const QString& folder)
{
    write(folder, [folder](const Workspace& workspace, const Task& task) {
        const QString sample = workspace.inputs.sampleSubmission();
        const QStringList files = writeProbes(workspace, {folder, sample}, task);
        return tr("Wrote %1, laid out like %2, to %3. Submit each, and enter its score under From priors, Probe "
                  "Scores.")
            .arg(counted(files.size(), "probe"), sample.isEmpty() ? tr("the scores") : tr("the sample submission"),
                 folder);
    });
}

} // namespace calltune
