"""Decision trees, rule lists and scorecards that a person can read, edit and ship.

    import id3_rules as id3  # noqa: F401
    model = id3.train(loans, target="BAD", auto=True, positive=1, holdout=0.25)
    print(model)

Each function does what the `id3` command of its name does, and takes that command's flags as keywords.
"""

from typing import TYPE_CHECKING

from . import _core
from ._commands import compare, describe, load, refit, regress, train
from ._model import Model
from ._report import Report
from ._running import Id3Warning

__version__ = _core.version()
__all__ = ["Id3Warning", "Model", "Report", "compare", "describe", "load", "refit", "regress", "train"]

if TYPE_CHECKING:
    from .estimators import PointsClassifier as PointsClassifier  # noqa: F401
    from .estimators import PointsRegressor as PointsRegressor  # noqa: F401
    from .estimators import RuleListClassifier as RuleListClassifier  # noqa: F401
    from .estimators import TreeClassifier as TreeClassifier  # noqa: F401
    from .estimators import TreeRegressor as TreeRegressor  # noqa: F401
else:
    _ESTIMATORS = ["PointsClassifier", "PointsRegressor", "RuleListClassifier", "TreeClassifier", "TreeRegressor"]

    def __getattr__(name: str) -> type:
        """Imports scikit-learn only when an estimator is asked for."""
        if name not in _ESTIMATORS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import estimators
        return getattr(estimators, name)

    def __dir__() -> list[str]:
        return __all__ + _ESTIMATORS
