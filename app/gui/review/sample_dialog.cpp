#include "app/gui/review/sample_dialog.h"

#include "widgets/common/controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>

namespace calltune {

SampleDialog::SampleDialog(SampleRequest request, QWidget* parent)
    : QDialog(parent),
      m_request(std::move(request)),
      m_count(new QSpinBox),
      m_lowest(new QComboBox),
      m_highest(new QComboBox),
      m_seed(new QSpinBox)
{
    setWindowTitle(tr("Sample"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_count->setRange(1, SampleRequest::mostClips);
    m_count->setValue(m_request.count);
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setValue(int(m_request.seed));
    // Entries of one index are the two ends of one band.
    for (std::size_t band = 0; band + 1 < scoreBandEdges.size(); ++band) {
        m_lowest->addItem(shortNumber(scoreBandEdges[band]), scoreBandEdges[band]);
        m_highest->addItem(shortNumber(scoreBandEdges[band + 1]), scoreBandEdges[band + 1]);
    }
    m_lowest->setCurrentIndex(m_lowest->findData(m_request.lowest));
    m_highest->setCurrentIndex(m_highest->findData(m_request.highest));
    connect(m_lowest, &QComboBox::currentIndexChanged, this,
            [this](int band) { m_highest->setCurrentIndex(std::max(band, m_highest->currentIndex())); });
    connect(m_highest, &QComboBox::currentIndexChanged, this,
            [this](int band) { m_lowest->setCurrentIndex(std::min(band, m_lowest->currentIndex())); });

    auto* form = new QFormLayout(this);
    form->addRow(plainLabel(tr("Clips are drawn at random, evenly across bands of raw scores. Earlier verdicts stay, "
                               "and add up with the new ones."),
                            true));
    const auto addRow = [form](const char* name, const QString& title, const QString& tip, QWidget* editor) {
        editor->setObjectName(name);
        describe(editor, QString(title).remove('&'), tip);
        form->addRow(title, editor);
    };
    addRow("sampleCount", tr("&Clips"), tr("For each species, with those that have a verdict already"), m_count);
    addRow("sampleFrom", tr("&From score"), tr("The lowest raw score to draw"), m_lowest);
    addRow("sampleTo", tr("&To score"), tr("The highest raw score to draw"), m_highest);
    addRow("sampleSeed", tr("&Seed"), tr("The same seed draws the same clips, also on the command line"), m_seed);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
    m_count->selectAll();
    resize(360, heightForWidth(360));
}

SampleRequest SampleDialog::request() const
{
    return {m_request.className, m_count->value(), m_lowest->currentData().toDouble(),
            m_highest->currentData().toDouble(), quint64(m_seed->value())};
}

} // namespace calltune
