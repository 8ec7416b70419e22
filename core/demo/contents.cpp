#include "core/demo/contents.h"

#include "core/demo/soundscape.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace calltune::demo {
namespace {

/// The nearest call of every other scene has no label. Null for the rest.
const Call* unlabelledCall(std::span<const Scene> scenes, std::size_t index)
{
    const auto& calls = scenes[index].calls;
    // The species that is sure to be in this scene may be in no other, and keeps all its labels.
    const auto rank = [index](const Call& call) { return std::pair(call.species != int(index), call.nearness); };
    const auto nearest = std::ranges::max_element(calls, {}, rank);
    return index % 2 == 0 && nearest != calls.end() && rank(*nearest).first ? &*nearest : nullptr;
}

QByteArray labelRow(const Scene& scene, const Call& call)
{
    return QByteArrayList{scene.fileName.toUtf8(),
                          QByteArray::number(call.span.start),
                          QByteArray::number(call.span.end),
                          QByteArray::number(call.band.lowHz),
                          QByteArray::number(call.band.highHz),
                          allSpecies()[call.species].name}
               .join(',') +
           '\n';
}

QByteArray factorText(const SpeciesScores& scores)
{
    return QByteArray::number(scores.trueFactor, 'g', 3);
}

} // namespace

QByteArray scoresCsv(std::span<const Scene> scenes, int first, int count, std::span<const SpeciesScores> scores,
                     int model)
{
    QByteArray text = "file,start_time,end_time";
    for (const Species& species : allSpecies())
        text.append(',').append(species.name);
    text += '\n';
    for (int scene = first; scene < first + count; ++scene) {
        for (int frame = 0; frame < framesPerScene; ++frame) {
            text += scenes[scene].fileName.toUtf8();
            for (const int edge : {frame, frame + 1})
                text += ',' + QByteArray::number(edge * frameMilliseconds / 1000.0);
            for (const SpeciesScores& column : scores) {
                // Bounded, so that rounding never claims certainty.
                const double score = std::min(column.byModel[model][scene * framesPerScene + frame], 0.9999999);
                text += ',' + QByteArray::number(score, 'g', score < 0.9 ? 4 : 7);
            }
            text += '\n';
        }
    }
    return text;
}

QByteArray labelsCsv(std::span<const Scene> scenes)
{
    QByteArray text = "file,start_time,end_time,low_hz,high_hz,species\n";
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        const Call* unlabelled = unlabelledCall(scenes, index);
        for (const Call& call : scenes[index].calls) {
            if (&call != unlabelled)
                text += labelRow(scenes[index], call);
        }
    }
    return text;
}

QByteArray trueFactorsCsv(std::span<const SpeciesScores> scores)
{
    QByteArray text = "class,factor\n";
    for (std::size_t species = 0; species < scores.size(); ++species)
        text += allSpecies()[species].name + (',' + factorText(scores[species])) + '\n';
    return text;
}

QByteArray recipeJson(std::span<const SpeciesScores> scores)
{
    QJsonObject factors;
    for (std::size_t species = 0; species < scores.size(); ++species)
        factors[allSpecies()[species].name] = factorText(scores[species]).toDouble();
    const QJsonObject step{{"step", "odds"}, {"factors", factors}};
    return QJsonDocument(
               {{"format", "calltune-recipe"}, {"version", 1}, {"threshold", 0.5}, {"steps", QJsonArray{step}}})
        .toJson();
}

QByteArray readmeText(std::span<const Scene> labelledScenes, std::uint64_t seed)
{
    QByteArray text = QByteArray(noteTitle) + ", seed " + QByteArray::number(qulonglong(seed)) + R"(

Everything here is synthetic. The species are invented, the sound is computed, and the scores are simulated:
no model heard these recordings, and no figure measured on them says anything about a real one.

tuning/audio/         one-minute soundscapes from three sites
tuning/model_*.csv    the probabilities of two models, for frames of 0.3 s
tuning/labels.csv     a box for each call, but for those below
target/               more recordings and their scores, with no labels
true_factors.csv      for each species, the factor on the odds that calibrates the mean of the two models
example_recipe.json   those factors as a recipe

These clear calls were left out of the labels, for you to find:

)";
    for (std::size_t index = 0; index < labelledScenes.size(); ++index) {
        if (const Call* call = unlabelledCall(labelledScenes, index))
            text += "  " + labelRow(labelledScenes[index], *call).replace(',', "  ");
    }
    return text;
}

} // namespace calltune::demo
