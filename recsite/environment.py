"""Reading the environment and preparing the home, for the settings."""

import os
import secrets
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def variable(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def names(name: str) -> list[str]:
    return variable(name).replace(",", " ").split()


def switch(name: str, default: str) -> bool:
    value = variable(name, default).lower()
    if value not in ("on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value == "on"


def open_home() -> Path:
    home = Path(variable("MATINEE_HOME", platformdirs.user_data_dir("matinee", False))).expanduser().absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "queue").mkdir(exist_ok=True)
        (home / "lock").touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the home {home} ({error.strerror}); set MATINEE_HOME to a folder that you can write to."
        ) from error
    return home


def stored_secret(home: Path) -> str:
    path = home / "secret_key"
    with FileLock(home / "lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
