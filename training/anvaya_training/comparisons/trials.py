"""The systems that are compared, and how each is trained and scored."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from .inputs import DANDA, Chapters, Inputs
from .networks import Bilstm, Crf

EPOCHS = 10
STRETCH = 64
STRETCHES_PER_BATCH = 16
CRF_RATE, BILSTM_RATE = 1e-2, 6e-3


@dataclass(frozen=True)
class Trial:
    inputs: Inputs = Inputs()
    # Of the BiLSTM; 0 for the CRF.
    layers: int = 1
    dropout: float = 0.1
    # Added to the run's seed.
    repeat: int = 0

    def describe(self) -> list[str]:
        """Its cells under `COLUMNS`."""
        network = f"BiLSTM ×{self.layers}" + (", dropout" if self.dropout else "") if self.layers else "CRF"
        morphology = self.inputs.morphology + (", links" if self.inputs.morphological_links else "")
        seed = f", seed +{self.repeat}" if self.repeat else ""
        return [network + seed, morphology, self.inputs.lexicon, self.inputs.pmi]


COLUMNS = ["Classifier", "Morphology", "Lexicon", "PMI"]
BEST_INPUTS = Inputs(lexicon="word2vec", pmi="semantic")
TRIALS = [
    *(Trial(Inputs(lexicon=lexicon), layers=0) for lexicon in ("none", "indeclinables", "word2vec")),
    *(
        Trial(Inputs(morphology, links))
        for morphology in ("decomposed", "one-hot")
        for links in (False, True)
    ),
    Trial(Inputs(lexicon="none", pmi="none")),
    *(Trial(Inputs(pmi=pmi)) for pmi in ("none", "semantic")),
    *(Trial(replace(BEST_INPUTS, pmi=pmi)) for pmi in ("none", "lexical")),
    *(Trial(BEST_INPUTS, layers, dropout) for layers in (1, 2, 3) for dropout in (0.1, 0.0)),
    # These show how much of a difference is chance.
    *(Trial(repeat=repeat) for repeat in (1, 2)),
]


def train(trial: Trial, chapters: Chapters, words: Tensor, places: Tensor) -> Crf | Bilstm:
    """Learns from the words at `places`, cut anew into stretches for each epoch."""
    torch.manual_seed(chapters.run.seed + trial.repeat)
    size = words.shape[1]
    model = Bilstm(size, trial.layers, trial.dropout) if trial.layers else Crf(size)
    batches: list[Tensor] = []
    for _ in range(max(1, round(EPOCHS * chapters.run.effort))):
        stretches = places[int(torch.randint(STRETCH, ())) :].unfold(0, STRETCH, STRETCH)
        batches += stretches[torch.randperm(len(stretches))].split(STRETCHES_PER_BATCH)
    optimiser = torch.optim.Adam(model.parameters(), BILSTM_RATE if trial.layers else CRF_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        model.loss(words[batch.T], chapters.stops[batch.T]).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return model.eval()


def figures(found: Tensor, wanted: Tensor) -> list[float]:
    """Precision, recall and F1, in percent."""
    right, made, true = (int(stops.sum()) for stops in (found & wanted, found, wanted))
    return [100 * right / max(made, 1), 100 * right / true, 200 * right / (made + true)]


def measure(trial: Trial, chapters: Chapters) -> list[float]:
    words = chapters.encode(trial.inputs)
    model = train(trial, chapters, words, torch.cat(chapters.training))
    found = torch.cat([model.probabilities(words[places, None])[:, 0] for places in chapters.held_out])
    return figures(found > 0.5, chapters.stops[torch.cat(chapters.held_out)])


def measure_dandas(least_bars: int, chapters: Chapters) -> list[float]:
    places = torch.cat(chapters.held_out)
    return figures(chapters.rows[places, DANDA] >= least_bars, chapters.stops[places])
