// One all-reduce of 32 MiB for SMPI, SimGrid's own MPI, as a peer for `--detail links`.
#include <smpi/smpi.h>

#include <cstdio>

int main(int argc, char** argv) {
  constexpr int kFloats = 1 << 23;
  MPI_Init(&argc, &argv);
  // Shared pages, so that the buffers take no memory.
  void* operand = SMPI_SHARED_MALLOC(kFloats * sizeof(float));
  void* result = SMPI_SHARED_MALLOC(kFloats * sizeof(float));
  // MPI_SUM would really add 16 GiB of floats, and we time only the simulation.
  MPI_Op no_arithmetic = MPI_OP_NULL;
  MPI_Op_create([](void*, void*, int*, MPI_Datatype*) {}, /*commute=*/1, &no_arithmetic);
  MPI_Allreduce(operand, result, kFloats, MPI_FLOAT, no_arithmetic, MPI_COMM_WORLD);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) std::printf("%.9f\n", MPI_Wtime());
  MPI_Finalize();
  return 0;
}
