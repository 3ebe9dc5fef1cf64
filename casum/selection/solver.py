"""Solving an ILP with HiGHS."""

import enum
import threading

import highspy
import pulp

from casum.errors import InputError

OUT_OF_TIME = (
    "The solver reached its time limit, so this is the best summary that it found, and may not be "
    "the best there is. Raise --solver-seconds to search for longer."
)

# On problems this small, presolve, cuts and sub-MIP heuristics cost several times what they save.
_PLAIN_BRANCHING = {
    "presolve": "off",
    "mip_allow_cut_separation_at_nodes": False,
    "mip_allow_restart": False,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pool_soft_limit": 1,
    "mip_pscost_minreliable": 0,
}


class SolverError(InputError):
    """HiGHS failed for a reason other than its time limit. Front ends print it as a message."""


class Outcome(enum.Enum):
    OPTIMAL = enum.auto()
    OUT_OF_TIME_WITH_SOLUTION = enum.auto()
    OUT_OF_TIME_WITHOUT_SOLUTION = enum.auto()


def solve(problem: pulp.LpProblem, seconds: float, gap: float = 0.01) -> Outcome:
    """Set the variables of `problem` to values within the relative `gap` of the best, or to the
    best found in `seconds`. Any other ending, infeasibility included, raises SolverError."""
    problem.solve(_HiGHS(msg=False, timeLimit=seconds, gapRel=gap, threads=1, **_PLAIN_BRANCHING))
    if problem.sol_status == pulp.LpSolutionOptimal:
        return Outcome.OPTIMAL
    if problem.sol_status == pulp.LpSolutionIntegerFeasible:
        return Outcome.OUT_OF_TIME_WITH_SOLUTION
    return Outcome.OUT_OF_TIME_WITHOUT_SOLUTION


def is_on(variable: pulp.LpVariable) -> bool:
    """Whether the solver set a binary variable to 1."""
    return bool(variable.varValue and variable.varValue > 0.5)


class _HiGHS(pulp.HiGHS):
    def callSolver(self, lp: pulp.LpProblem) -> None:
        highs, raised, done = lp.solverModel, [], threading.Event()

        def run() -> None:
            try:
                highs.run()
            except Exception as error:
                raised.append(error)
            done.set()
            highs.resetGlobalScheduler(False)  # left to the thread's end, it can hang on Windows

        # HiGHS fixes a thread's `threads` option at its first solve, and refuses any other value
        # there afterwards. A new thread neither inherits the calling program's value nor sets it.
        thread = threading.Thread(target=run, name="casum solver")
        thread.start()
        try:
            done.wait()
        finally:
            thread.join()  # even after Ctrl-C, since exiting in mid-solve can crash Python
        status = highs.getModelStatus()
        expected = highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kTimeLimit
        if raised or status not in expected:
            cause = repr(raised[0]) if raised else highs.modelStatusToString(status)
            raise SolverError(
                f"The solver, HiGHS {highs.version()}, failed to choose sentences ({cause}). "
                "More time would not help. Try other settings, and please report this."
            )
