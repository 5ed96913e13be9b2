"""Solo Oracle in the browser: `streamlit run app.py`, or just `oracle`."""

from oracle.web.shell import run

run()
