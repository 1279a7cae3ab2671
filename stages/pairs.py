"""Write the training split's two pair sets: unpadded, and at each Num that is retrained."""

from benchmark.core.files import replacing_folder
from benchmark.core.pairs import PAIR_KINDS, write_pair_set
from benchmark.core.prepared import UNPADDED, with_candidates
from stages.parameters.profile import Profile


def main(profile: Profile) -> None:
    data = profile.data
    nums = profile.params.padding.nums if profile.params.scalability.encoders else []
    rows = data.rows("train")
    with replacing_folder(data.pairs) as folder:
        for num in (UNPADDED, *nums):
            train = with_candidates(rows, data.dictionary(num)).shuffled()
            for kind in PAIR_KINDS:
                write_pair_set(train, kind, folder / data.pair_folder(num).name)
