"""The car-rental business. It knows nothing about models, SDKs or widgets."""
