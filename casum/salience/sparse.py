"""A constant sparse matrix that multiplies dense tensors, with gradients, on any device."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from scipy.sparse import csr_array
from torch import Tensor


class _Rows(NamedTuple):
    columns: Tensor
    starts: Tensor
    values: Tensor

    def times(self, dense: Tensor) -> Tensor:
        # A weighted bag of embeddings is a CSR product. Unlike torch.sparse, it needs no
        # conversion at each call and has a kernel on every device (MPS: from PyTorch 2.10).
        return torch.nn.functional.embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self.starts,
            mode="sum",
            per_sample_weights=self.values,
            include_last_offset=True,
        )


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, dense: Tensor, matrix: "SparseMatrix") -> Tensor:
        ctx.matrix = matrix
        return matrix.rows.times(dense)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return ctx.matrix.columns.times(gradients[0]), None


@dataclass(frozen=True)
class SparseMatrix:
    """Held by rows and by columns, so that a product and its gradient are equally quick."""

    rows: _Rows
    columns: _Rows

    @classmethod
    def of(cls, matrix: csr_array, device: torch.device) -> "SparseMatrix":
        def place(csr: csr_array) -> _Rows:
            return _Rows(
                torch.tensor(csr.indices, dtype=torch.int32, device=device),
                torch.tensor(csr.indptr, dtype=torch.int32, device=device),
                torch.tensor(csr.data, dtype=torch.float32, device=device),
            )

        return cls(place(matrix), place(matrix.T.tocsr()))

    @property
    def T(self) -> "SparseMatrix":
        return SparseMatrix(self.columns, self.rows)

    def __matmul__(self, dense: Tensor) -> Tensor:
        return _Product.apply(dense, self)
