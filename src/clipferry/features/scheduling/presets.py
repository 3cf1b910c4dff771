"""Keeps the presets. Until the first change, they are the built-in ones."""

from collections.abc import Iterable

from clipferry.features.scheduling.built_in_presets import Preset, built_in_presets
from clipferry.features.scheduling.commands import DeletePreset, RestorePresets, SavePreset
from clipferry.store.transaction import Transaction

_KEY = "schedule_presets"


def stored(tx: Transaction) -> list[Preset]:
    kept = tx.state.get(_KEY)
    return built_in_presets() if kept is None else [Preset.model_validate(each) for each in kept]


def save(tx: Transaction, command: SavePreset) -> None:
    _keep(tx, [*stored(tx), command.preset])


def delete(tx: Transaction, command: DeletePreset) -> None:
    _keep(tx, (preset for preset in stored(tx) if preset.name != command.name))


def restore(tx: Transaction, _command: RestorePresets) -> None:
    _keep(tx, [*built_in_presets(), *(preset for preset in stored(tx) if not preset.is_built_in)])


def _keep(tx: Transaction, presets: Iterable[Preset]) -> None:
    by_name = {preset.name: preset for preset in presets}
    tx.state.put(_KEY, [preset.model_dump(mode="json") for preset in by_name.values()])
