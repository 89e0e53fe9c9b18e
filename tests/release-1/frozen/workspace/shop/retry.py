def retry(action, tries):
    """Checkout tries again after each time out."""
    for _ in range(tries):
        if action():
            return True
    return False
