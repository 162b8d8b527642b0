"""What Reed-Solomon encoding has beside its launch."""

from ._operation import Operation


class Encoder(Operation):
    @property
    def codeword_size(self) -> int:
        """The elements of a codeword."""
        return int(self._options["size"] << self._options["log_inv_rate"])
