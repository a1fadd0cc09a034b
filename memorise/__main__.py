from memorise.cli import start

start()
