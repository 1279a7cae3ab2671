"""What a run's entry in `params.yaml` takes over from an encoder, a parent or another profile."""

from pathlib import Path
from typing import Any

from benchmark.core.errors import BenchmarkError, did_you_mean
from benchmark.core.yaml_files import read_yaml

DEFAULT = "demo"
Entry = dict[str, Any]


class Entries:
    """A profile's file before it is checked. What has a wrong type is left for that check."""

    def __init__(self, file: Path) -> None:
        self.file, self.given = file, read_yaml(file)
        self.runs, self._encoders = (_mapping(self.given.get(x)) for x in ("runs", "encoders"))
        self.variants: dict[str, str] = {}
        """Each variant's parent."""

    def _with_encoder(self, entry: Entry) -> Entry:
        """The run's entry, on top of the entry of `encoders` that its `encoder` names."""
        name = entry.get("encoder")
        if not isinstance(name, str) or not isinstance(named := self._encoders.get(name), dict):
            return entry
        return layered(named, {key: value for key, value in entry.items() if key != "encoder"})

    def whole(self, *line: str) -> Any:
        """The entry of the last run in `line`, which has the variants that led to it."""
        if not isinstance(own := self.runs[line[-1]], dict):
            return own
        own = dict(self._with_encoder(own))
        if "variant_of" in own:
            self.variants[line[-1]] = str(own.pop("variant_of"))
        if line[-1] in self.variants and not own.get("trained_in"):
            own = self._varied(line, own)
        return self._lent(line[-1], own) if own.get("trained_in") else own

    def file_of(self, profile: object, setting: str) -> Path:
        """The parameters of the other profile that `setting` names."""
        others = {n: file for n, file in profile_files(Path()).items() if file != self.file}
        if not isinstance(profile, str) or profile not in others:
            hint = did_you_mean(str(profile), others)
            raise BenchmarkError(f"{self.file}: {setting}: {profile!r} is no other profile.{hint}")
        return others[profile]

    def _varied(self, line: tuple[str, ...], own: Entry) -> Entry:
        parent = self.variants[line[-1]]
        where = f"{self.file}: runs.{line[-1]}.variant_of is {parent!r}"
        if parent in line:
            raise BenchmarkError(f"{where}, which makes the run a variant of itself.")
        if parent not in self.runs and "method" not in own:
            hint = did_you_mean(parent, self.runs) or " Name one, or give the variant a `method`."
            raise BenchmarkError(f"{where}, which is not under `runs`.{hint}")
        base = _mapping(self.whole(*line, parent)) if parent in self.runs else {}
        return layered(base, own) if own.get("method") in (None, base.get("method")) else own

    def _lent(self, run: str, own: Entry) -> Entry:
        """The entry of the run that trains the model, with its first seed."""
        source = Entries(self.file_of(own["trained_in"], f"runs.{run}.trained_in"))
        where = f"{self.file}: runs.{run}: {source.file}"
        if not (theirs := _mapping(source.runs.get(run))) or theirs.get("trained_in"):
            raise BenchmarkError(f"{where} trains no run of that name.")
        theirs = layered({"training": source.given.get("training")}, source.whole(run))
        for name, value in layered(theirs, own).items():
            if name not in ("trained_in", "padded") and value != theirs.get(name):
                raise BenchmarkError(f"{where} sets its `{name}`. Leave that out here.")
        seeds = theirs.get("seeds") or source.given.get("seeds")
        return layered(theirs, own) | {"seeds": seeds[:1] if isinstance(seeds, list) else seeds}


def _mapping(value: Any) -> Entry:
    return value if isinstance(value, dict) else {}


def layered(under: Entry, over: Entry) -> Entry:
    """One entry on top of another. Their `training` is merged setting by setting."""
    both = [entry.get("training") for entry in (under, over)]
    merged = both[0] | both[1] if isinstance(both[0], dict) and isinstance(both[1], dict) else None
    return under | over | ({} if merged is None else {"training": merged})


def profile_files(workspace: Path) -> dict[str, Path]:
    """Each profile's parameters, relative to the workspace."""
    files = sorted(workspace.glob("profiles/*/params.yaml"), key=lambda file: file.parent.name)
    return {DEFAULT: Path("params.yaml")} | {f.parent.name: f.relative_to(workspace) for f in files}
