# Refunds.

def refund(order):
    return order.undo()
