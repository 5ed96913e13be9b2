"""The Streamlit app. No rule, SQL or prompt lives here."""
