#include "widgets/common/window_terms.h"

#include <QRegularExpression>

namespace calltune {

QString inWindowTerms(QString message)
{
    // Whole phrases come first, since a control takes no argument and a few options have no control.
    static const QList<std::pair<QString, QString>> wordings{
        {R"(both have, say so \(--unlisted unknown\))", "both have, tick “Score only the shared ids”"},
        {R"(\(--unlisted \w+\))", "in File ▸ Inputs"},
        {R"((, as in| with)( --column [\w-]+=NAME)+( or \w+=NAME)?)", " under “Columns”"},
        {R"(give --column recording=(\w+))", R"(take \1 for the recording under “Columns”)"},
        {"--scale logit or --scale probability", "the “Scale”"},
        {"--scale logit", "logits as the “Scale”"},
        {"--ignore-class for a column", "under “Columns” leave out a column"},
        {R"(Pair its name \(--same-class\), or leave it out \(--ignore-class\))",
         "Under “Columns”, mark its truth or leave out its predictions"},
        {R"(Pair them \(--same-class\))", "Give them the same names in both files"},
        {R"(hop \(--hop\) and window length \(--window\))", "“Hop” and “Window” in File ▸ Inputs"},
        {R"(hop \(--hop\))", "“Hop”"},
        {"their --hop", "their “Hop” in File ▸ Inputs"},
        {R"(, as in --encoding [\w-]+)", " under “Encoding”"},
        {R"(--encoding UTF-16LE)", "UTF-16LE as the “Encoding”"},
        {R"(\(--write (logit|probability)\))", "under “Values”"},
        {R"(\(--(names|details)\))", "by dropping it on the window"},
        {R"(\(--sites\))", "under “Sites” in the fit's options"},
        {R"(\(--prevalence\))", "in Tune ▸ From Priors ▸ Target Prevalences"},
        {R"(at a time \(--only\))", "at a time (View ▸ Filter by Site and Date, then “Keep Only These”)"},
        {R"(\(--only\))", "(only the command line can)"},
        {R"(The method "[\w-]+" needs)", "This fit needs"},
        {R"("[\w-]+" would gain)", "this fit would gain"},
        {R"(Fit from prevalences, or from verdicts with "precision")",
         "Use “From priors” or, with verdicts, Tune ▸ Thresholds for a precision"},
        {"--(column|ignore-class)", "“Columns”"},
        {"--hop", "“Hop”"},
        {"--window", "“Window”"},
        {"--encoding", "“Encoding”"},
        {"--sites", "“Sites”"},
        {"--recording-seconds", "“Recording Length”"}};
    static const QList<QRegularExpression> patterns = [] {
        QList<QRegularExpression> all;
        // A file's name may hold two hyphens too.
        for (const auto& [pattern, wording] : wordings)
            all << QRegularExpression((pattern.startsWith("--") ? "(?<=[ (])" : "") + pattern + R"((?![\w-]))");
        return all;
    }();
    for (qsizetype index = 0; index < wordings.size() && !message.isEmpty(); ++index)
        message.replace(patterns[index], wordings[index].second);
    return message;
}

} // namespace calltune
