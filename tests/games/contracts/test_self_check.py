from handsup.testing import check_game


def moves(state, chance):
    """Contracts are posted and completed, which is the long way to win."""
    ledger = state.ledger
    for contract in ledger.contracts:
        for by in ledger.collectors(contract):
            yield {"do": "complete", "by": by, "ids": [contract.id]}
    by = chance.choice(ledger.living or ledger.players)
    name = f"c{chance.randrange(1000)}"
    yield {"do": "post", "by": by, "id": name, "target": "the dragon", "controller": by}


def test_contracts_keeps_every_promise(checking):
    report = check_game("contracts", moves=moves, **checking)
    assert report.wins and report.accepted["complete"] > 3
