from shop.retry import retry

TIMEOUT_SECONDS = 2


def charge(order, timeout=TIMEOUT_SECONDS):
    """Checkout waits here, and may time out."""
    return retry(lambda: order.pay(timeout), tries=3)
