"""The models on offer, and where their converted weights are kept."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

# Part of each folder's name. Raise it when `convert` writes something different.
FORMAT = 1


@dataclass(frozen=True, slots=True)
class LocalModel:
    size: str
    revision: str
    download_bytes: int
    bits: int

    @property
    def name(self) -> str:
        return f"SmolLM2-{self.size}-Instruct"

    @property
    def repository(self) -> str:
        return f"HuggingFaceTB/{self.name}"

    @property
    def folder(self) -> Path:
        """Exists only once the conversion is complete."""
        label = self.name.replace(".", "_")
        return Path(settings.LOCAL_MODEL_DIR) / f"{label}-{self.revision[:8]}-q{self.bits}-v{FORMAT}"


MODELS = {
    model.size: model
    for model in (
        LocalModel("135M", "12fd25f77366fa6b3b4b768ec3050bf629380bac", 269_060_552, bits=8),
        LocalModel("360M", "a10cc1512eabd3dde888204e902eca88bddb4951", 723_674_912, bits=8),
        LocalModel("1.7B", "31b70e2e869a7173562077fd711b654946d38674", 3_422_777_952, bits=4),
    )
}


def configured() -> LocalModel:
    return MODELS[settings.LOCAL_MODEL]
