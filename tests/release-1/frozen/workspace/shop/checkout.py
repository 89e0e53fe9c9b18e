from shop.payment import charge


def checkout(order):
    """Checkout fails when the charge times out."""
    return charge(order, timeout=order.timeout_seconds)
