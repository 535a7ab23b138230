"""A contract for import-linter, whose own wildcards cannot match part of a name."""

from importlinter import Contract, ContractCheck, fields, output


class PrivateModules(Contract):
    """Each of the `friends` reads "importer -> owner", and may use the owner's private modules."""

    friends = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        trespasses = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            for importer in sorted(graph.find_modules_that_directly_import(module))
            if module.startswith("annita.") and not self._may_import(importer, _owner(module))
        ]
        return ContractCheck(kept=not trespasses, metadata={"trespasses": trespasses})

    def _may_import(self, importer, owner):
        pairs = (friendship.split(" -> ") for friendship in self.friends)
        allowed = [owner, *(friend for friend, of in pairs if of == owner)]
        return any(f"{importer}.".startswith(f"{package}.") for package in allowed)

    def render_broken_contract(self, check):
        for trespass in check.metadata["trespasses"]:
            output.print_error(trespass)


def _owner(module):
    """The package that holds the last private part of the name."""
    return module.rpartition("._")[0] or "annita"
