#include "core/demo/reproducible.h"
#include "core/tasks/text/text_answers.h"

namespace calltune::answers {
namespace {

struct DemoLanguage {
    QString name;
    QString question; ///< About the place %1.
    QString before;   ///< Likewise. The answer follows it.
    QString after;
    QStringList places;
    QStringList givenNames;
    QStringList familyNames;
    double difficulty;
};

} // namespace

DemoRow drawDemoRow(demo::Random& random)
{
    static const std::array<DemoLanguage, 3> languages{{
        {"hindi",
         "%1 का पुस्तकालय किसने बनवाया?",
         "%1 नदी के किनारे एक छोटा गाँव है। यहाँ का पुस्तकालय बनवाने वाले थे शिक्षक ",
         "। आज वहाँ हज़ारों किताबें हैं।",
         {"नीलपुर", "चंदनवाड़ी", "सूर्यगढ़"},
         {"अर्जुन", "प्रकाश", "कृष्ण"},
         {"त्रिपाठी", "शर्मा", "द्विवेदी"},
         1},
        {"tamil",
         "%1 நூலகத்தைக் கட்டியவர் யார்?",
         "%1 ஆற்றங்கரையில் உள்ள ஒரு சிறிய ஊர். அங்கு நூலகத்தைக் கட்டியவர் ஆசிரியர் ",
         ". இன்று அங்கே பல நூல்கள் உள்ளன.",
         {"நீலூர்", "முல்லைப்பட்டி", "கொன்றையூர்"},
         {"கோபால்", "செல்வி", "பொன்னி"},
         {"சுப்பிரமணியன்", "கந்தசாமி", "வேலு"},
         1.4},
        {"english",
         "Who built the library of %1?",
         "%1 is a small village by the river. Its library was built by the teacher ",
         ". Today it holds thousands of books.",
         {"Bluewick", "Fernhollow", "Ottermoor"},
         {"Alba", "Cato", "Esme"},
         {"Thistlewood", "Marsh", "Quill"},
         0.7},
    }};
    const DemoLanguage& language = languages[random.count(0, 2)];
    const QString place = language.places[random.count(0, 2)];
    const QString given = language.givenNames[random.count(0, 2)];
    const QString truth = given + ' ' + language.familyNames[random.count(0, 2)];
    DemoRow row{{language.question.arg(place), language.before.arg(place) + truth + language.after, language.name},
                {truth}};
    const QString whole = random.chance(0.3) ? truth + language.after.front() : truth;
    for (const double sloppiness : {0.2, 0.24, 0.3}) {
        const double chance = sloppiness * language.difficulty;
        QString answer = random.chance(chance) ? given : whole;
        if (random.chance(chance))
            answer.prepend(language.before.section(' ', -2));
        row.runs << QStringList(random.chance(chance / 2) ? place : answer);
    }
    return row;
}

} // namespace calltune::answers
