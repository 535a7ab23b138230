"""A contract for import-linter, whose own wildcards cannot match part of a name."""

from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    def check(self, graph, verbose):
        trespasses = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if not f"{importer}.".startswith(f"{_owner(module)}.") and module.startswith("annita.")
        ]
        return ContractCheck(kept=not trespasses, metadata={"trespasses": trespasses})

    def render_broken_contract(self, check):
        for trespass in check.metadata["trespasses"]:
            output.print_error(trespass)


def _owner(module):
    """The package that holds the last private part of the name."""
    return module.rpartition("._")[0] or "annita"
