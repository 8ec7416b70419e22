#include "core/demo/reproducible.h"
#include "core/tasks/multiclass/multiclass.h"

namespace calltune::multiclass {

DemoRow drawDemoRow(demo::Random& random)
{
    static const std::array<QStringList, 2> people{
        {{"Anselm", "Boris", "Cato", "Dario", "Emeka"}, {"Alba", "Brisa", "Chiyo", "Dagny", "Esme"}}};
    static const QStringList deeds{"missed the last ferry", "found the lost notebook", "had promised to bring the map",
                                   "knew the path through the marsh"};
    static const QStringList classes{"first", "second", "neither"};
    const bool isShe = random.chance(0.5);
    const int first = random.count(0, 4);
    const int second = (first + random.count(1, 4)) % 5;
    const QString start =
        QString("%1 wrote to %2 that evening, because ").arg(people[isShe][first], people[isShe][second]);
    const QString pronoun = isShe ? "she" : "he";
    const double lot = random.between(0, 1);
    const int truth = lot < 0.45 ? 0 : lot < 0.88 ? 1 : 2;
    DemoRow row{{start + pronoun + ' ' + deeds[random.count(0, 3)] + '.', pronoun, QString::number(start.size())},
                {classes[truth]}};

    const std::array shared{random.normal(), random.normal(), random.normal()};
    for (const double noise : {0.5, 0.8}) {
        std::array<double, 3> odds{};
        for (int index = 0; index < 3; ++index) {
            const double evidence =
                (index == truth ? isShe ? 1.4 : 1.9 : 0) + 0.8 * shared[index] + noise * random.normal();
            odds[index] = demo::exponential(3 * evidence + (index == 2 ? 0.6 : 0));
        }
        QStringList& scores = row.runs.emplace_back();
        for (const double each : odds)
            scores << QString::number(each / (odds[0] + odds[1] + odds[2]), 'g', 6);
    }
    return row;
}

} // namespace calltune::multiclass
